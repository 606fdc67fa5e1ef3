// The server's life, malformed messages, and texts as editors have them.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { seeded } from '../differential/random.mjs';
import { Client } from '../support/client.mjs';
import { until } from '../support/until.mjs';
import { applied, offsetOf, positionOf, session } from './session.mjs';

const ROUNDS = Number(process.env.MUTANTS ?? 150);

const framed = (body, length = Buffer.byteLength(body)) =>
  `Content-Length: ${length}\r\n\r\n${body}`;

test('it keeps to the order of initialize, shutdown and exit', async () => {
  const client = new Client([process.env.ASYNCIFY, 'lsp', '--stdio']);
  await assert.rejects(client.request('textDocument/hover', {}), { code: -32002 });
  await client.request('initialize', { capabilities: {} });
  await assert.rejects(client.request('no/such'), { code: -32601 });
  await client.request('shutdown');
  await assert.rejects(client.request('textDocument/hover', {}), { code: -32600 });
  client.notify('exit');
  assert.equal(await client.exited, 0);

  const abandoned = new Client([process.env.ASYNCIFY, 'lsp']);
  abandoned.child.stdin.end('Content-Length: 9\r\n\r\n{');
  assert.equal(await abandoned.exited, 1);
});

test('no malformed message ends it, or costs the next one', async (t) => {
  const { client, ask, uri } = await session(t, { 'a.fs': 'a: 1\n' });
  const textDocument = { uri: uri('a.fs') };
  const notice = (method, params) => framed(JSON.stringify({ method, params }));
  for (const junk of [
    framed('{"id": 1,'),
    framed('[]'),
    framed('null'),
    framed(''),
    framed('{"id": {}, "method": 7}'),
    framed('['.repeat(100_000)),
    framed('{"method": "x"}', 3),
    framed('{"method": "x"}', 17),
    framed('{"method": "x"}', 5000),
    framed('{}', 1e15),
    framed('{}', -1),
    framed('{}', 'many'),
    'Content-Type: text\r\n\r\n{}',
    'hello\n\n',
    Buffer.from(framed('{"\xff\xfe": 1}', 9), 'latin1'),
    notice('textDocument/didOpen', { textDocument }),
    notice('textDocument/didChange', { textDocument, contentChanges: [{ text: '' }] }),
    notice('textDocument/didClose', 5),
    notice('workspace/didChangeWatchedFiles', { changes: [{ uri: 'file://' }, { uri: '' }, 1] }),
  ]) {
    client.child.stdin.write(junk);
    assert.match((await ask('hover', 'a.fs', '§a')).contents.value, /a: 1/, String(junk));
  }
  const position = { line: -1, character: 'x' };
  await assert.rejects(client.request('textDocument/hover', { textDocument, position }), {
    code: -32602,
  });
  const far = { line: 2 ** 40, character: 2 ** 40 };
  assert.equal(await client.request('textDocument/hover', { textDocument, position: far }), null);
  assert.equal(await client.stop(), 0);
});

test('a message may come a byte at a time', async (t) => {
  const { client } = await session(t, {});
  const reply = once(client, 'reply é');
  const message = 'Content-Type: x\r\n' + framed('{"id": "é", "method": "shutdown"}');
  for (const byte of Buffer.from(message))
    await new Promise((resolve) => client.child.stdin.write(Buffer.of(byte), resolve));
  assert.equal((await reply)[0].result, null);
});

for (const lineEnd of ['\n', '\r\n', '\r'])
  test(`columns are UTF-16, with ${JSON.stringify(lineEnd)}`, async (t) => {
    const source = "𠮷: '😀é'\nconsole.log('😀', 𠮷,   nope)\n".replaceAll('\n', lineEnd);
    const name = 'a b/é#.fs';
    const { client, type, ask, show, slice, after, uri, codes } = await session(t, {
      [name]: `\ufeff${source}`,
    });
    assert.equal(show(await ask('definition', name, ', §𠮷')), `${name}:1 𠮷`);
    type(name, `\ufeff${source}`);
    await ask('hover', name);
    await until(() => codes(name)?.length);
    assert.equal(slice(name, client.diagnostics.get(uri(name))[0].range), 'nope');
    const renamed = after(await ask('rename', name, '𠮷§,', { newName: 'x' }));
    assert.equal(renamed[name], `\ufeff${source.replaceAll('𠮷', 'x')}`);
    const edits = await ask('formatting', name);
    assert.equal(applied(`\ufeff${source}`, edits), `\ufeff${source.replace('   ', ' ')}`);
  });

test('incremental edits give the text that the editor has', async (t) => {
  const { client, type, uri } = await session(t, {});
  const random = seeded(1);
  const textDocument = { uri: uri('a.fs') };
  let lines = ['a😀', 'b'];
  const source = () => `console.log(\`${lines.join('\r\n')}\`)`;
  type('a.fs', source());
  for (let round = 0; round < 100; round++) {
    const inside = [...lines.join('\n')];
    const start = random.below(inside.length + 1);
    const end = Math.min(inside.length, start + random.below(3));
    const place = (count) => {
      const before = `console.log(\`${inside.slice(0, count).join('')}`;
      return positionOf(before, before.length);
    };
    const range = { start: place(start), end: place(end) };
    const text = random.pick(['', 'é', '😀x', '\n', 'y\nz']);
    const contentChanges = [{ range, text: text.replace('\n', '\r\n') }];
    client.notify('textDocument/didChange', { textDocument, contentChanges });
    lines = inside
      .toSpliced(start, end - start, text)
      .join('')
      .split('\n');
    const { code } = await client.request('asyncify/javascript', { textDocument });
    const printed = [];
    new Function('console', code)({ log: (text) => printed.push(text) });
    assert.deepEqual(printed, [lines.join('\n')]);
  }
});

test('a text without a file is served', async (t) => {
  const { client } = await session(t, {});
  const uri = 'untitled:Untitled-1';
  client.notify('textDocument/didOpen', { textDocument: { uri, text: 'a: 1\na + b' } });
  const position = { line: 1, character: 0 };
  const found = await client.request('textDocument/definition', {
    textDocument: { uri },
    position,
  });
  assert.equal(found.uri, uri);
  await until(() => client.diagnostics.get(uri)?.length === 1);
});

function fixtureTexts() {
  const fixtures = path.join(import.meta.dirname, '../../fixtures');
  const names = fs.readdirSync(fixtures, { recursive: true }).filter((name) => /\.fs$/.test(name));
  return names.sort().map((name) => fs.readFileSync(path.join(fixtures, name), 'utf8'));
}

// Statements that an edit leaves alone are not matched again.
test('an edited text is read as the same text is on disk', async (t) => {
  const { type, write, ask } = await session(t, {});
  const random = seeded(3);
  const sources = fixtureTexts();
  const signs = [
    '',
    "'",
    "'''",
    '`',
    '(',
    ')',
    '\n',
    '    ',
    '\nelse',
    '#',
    ':',
    '|:',
    '.a',
    '*',
    '/',
  ];
  let letters = [];
  for (let round = 0; round < ROUNDS; round++) {
    if (round % 5 === 0) letters = [...random.pick(sources)];
    else letters.splice(random.below(letters.length), random.below(3), random.pick(signs));
    type('open.fs', letters.join(''));
    write({ 'closed.fs': letters.join('') });
    for (const method of ['semanticTokens/full', 'foldingRange'])
      assert.deepEqual(
        await ask(method, 'open.fs'),
        await ask(method, 'closed.fs'),
        letters.join(''),
      );
  }
});

test('every request is answered on half-typed code, with places inside the text', async (t) => {
  const sources = fixtureTexts();
  const { client, type, uri } = await session(t, {});
  const random = seeded(2);
  const methods = `definition references documentHighlight documentSymbol completion signatureHelp
    hover foldingRange semanticTokens/full prepareRename rename formatting codeAction`.split(/\s+/);
  const typed = [
    '',
    '.',
    '(',
    ', ',
    "'",
    '`${',
    '😀',
    '\r\n',
    '\n    ',
    "import {a} from './",
    '?.',
  ];

  for (let round = 0; round < ROUNDS; round++) {
    const letters = [...random.pick(sources)];
    const cut = random.below(letters.length + 1);
    const before = letters.slice(0, cut).join('') + random.pick(typed);
    const text = before + letters.slice(cut + random.pick([0, 0, 3, 20, Infinity])).join('');
    const position = positionOf(text, before.replace(/\r$/, '').length);
    const params = { textDocument: { uri: uri('a.fs') }, position, newName: 'a', context: {} };
    params.range = { start: position, end: position };
    type('a.fs', text);
    const check = (key, value) => {
      if (key === 'range' || key === 'selectionRange')
        assert.ok(offsetOf(text, value.start) <= offsetOf(text, value.end), text);
      return value;
    };
    const answers = methods.map((method) =>
      client
        .request(`textDocument/${method}`, params)
        .catch((error) => assert.equal(error.code, -32803, `${error.message}\n${before}`)),
    );
    JSON.stringify(await Promise.all(answers), check);
  }
});
