// What TypeScript adds to the language server.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { session } from '../server/session.mjs';
import { withTypeScript } from '../support/project.mjs';
import { until } from '../support/until.mjs';

const read = (name) => fs.readFileSync(path.join(import.meta.dirname, name), 'utf8');
const FILES = { 'parts/library.fs': read('parts/library.fs') };
const HEAD = "import fs, {stat} from 'node:fs'\nimport {Shelf, pick} from './parts/library.fs'\n";
const typed = (t, files, flags) =>
  session(t, { ...FILES, ...files }, { prepare: withTypeScript, flags });

test('each name of the table has its type', async (t) => {
  const source = read('inferred.fs');
  const { client, uri, type, run } = await typed(t, { 'a.fs': source });
  type('a.fs');
  const wanted = [];
  const found = [];
  for (const [line, text] of source.split('\n').entries()) {
    const [, blanks, name, own] = /^( *)(\w+).* #: (.*)/.exec(text) ?? [];
    if (!own) continue;
    const params = {
      textDocument: { uri: uri('a.fs') },
      position: { line, character: blanks.length },
    };
    const hover = await client.request('textDocument/hover', params);
    wanted.push(`${name}: ${own}`);
    found.push(/```typescript\n(.*)/.exec(hover.contents.value)?.[1] ?? name);
  }
  assert.ok(wanted.length > 50);
  assert.deepEqual(found, wanted);
  assert.equal(run('check', '--types', 'a.fs').stderr, '');
});

test('members are completed, in half-typed code', async (t) => {
  const { askWhileTyping } = await typed(t);
  const items = (text) => askWhileTyping('completion', 'a.fs', HEAD + text);
  for (const [text, wanted] of [
    ["fs.stat('😀', %%).§", 'isFile'],
    ["func f(%%)\n    console.log(stat('a', %%).si§\n    return 1", 'size'],
    ["if stat('a', %%)?.§", 'mtime'],
    ["fs.readdir('a', %%) |: $.§", 'toUpperCase'],
    ['pick([*Date], %%)\n    .§\nnext: 1', 'getTime'],
    ['class A: Shelf\n    func f(%%)\n        this.count(%%)\n        this.§', 'count'],
    ["require('http').createServer((request, response):\n    request.§\n)", 'headers'],
    ["require('node:test')('a', (context, %%):\n    context.§\n)", 'diagnostic'],
  ]) {
    const labels = (await items(text)).map(({ label }) => label);
    assert.ok(labels.includes(wanted), text);
    assert.deepEqual(
      labels.filter((label) => /[$#]|madeUp/.test(label)),
      [],
    );
  }
  const inserted = async (text, name) =>
    (await items(text)).find(({ label }) => label === name).insertText;
  assert.equal(await inserted('fs.§', 'readFile'), 'readFile(path, %%)');
  assert.equal(await inserted('fs.§', 'readFileSync'), undefined);
  assert.equal(await inserted('fs.§()', 'readFile'), undefined);
  assert.equal(await inserted('Shelf(1).§', 'count'), 'count(%%)');
});

test('hover, signatures and definitions reach into libraries', async (t) => {
  const { askWhileTyping, show } = await typed(t);
  const ask = (method, text) => askWhileTyping(method, 'a.fs', HEAD + text);
  const hover = (await ask('hover', "fs.§readFile('a', 'utf8', %%)")).contents.value;
  assert.match(hover, /readFile\(path: .*data: string\) => void\): void\n```\n\n.*reads/i);
  assert.match(
    (await ask('hover', '§pick')).contents.value,
    /pick\(items, %%\)[^]*T\[\][^]*The first/,
  );

  const { signatures, activeSignature, activeParameter } = await ask(
    'signatureHelp',
    "fs.rename('a', §",
  );
  const { label, parameters } = signatures[activeSignature];
  assert.equal(label.slice(...parameters[activeParameter].label), 'newPath: PathLike');
  const own = await ask('signatureHelp', 'pick(§)');
  assert.equal(own.signatures.at(-1).label, 'pick(items: T[]): Promise<Awaited<T>>');

  assert.match(show(await ask('definition', '§stat')), /@types\/node\/fs.d.ts:\d+ stat$/);
  assert.match(show(await ask('definition', "stat('a', %%).§size")), /fs.d.ts:\d+ size$/);
  assert.equal(show(await ask('definition', 'Shelf(1).§count(%%)')), 'parts/library.fs:18 count');
});

test('type errors follow the typing, in importers too, and have fixes', async (t) => {
  const { type, codes, ask, after } = await typed(t);
  const shows = (...wanted) => until(() => codes('a.fs')?.join() === wanted.join());
  type('a.fs', `${HEAD}pick(['a'], %%).lenght\n`);
  await shows('type-error');
  const start = { line: 2, character: 17 };
  let fixes;
  await until(
    async () =>
      (fixes = await ask('codeAction', 'a.fs', undefined, { range: { start, end: start } })).length,
  );
  type('a.fs', after(fixes[0].edit)['a.fs']);
  await shows();
  type('parts/library.fs', FILES['parts/library.fs'].replace('items[0]', '1'));
  await shows('type-error');
});

test('`--no-types` leaves TypeScript alone', async (t) => {
  const { askWhileTyping } = await typed(t, {}, ['--no-types']);
  assert.deepEqual(await askWhileTyping('completion', 'a.fs', `${HEAD}fs.§`), []);
});
