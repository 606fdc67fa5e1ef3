// Completion, hover, signatures, folds, colours and the generated code.
import assert from 'node:assert/strict';
import test from 'node:test';
import { session } from './session.mjs';

const FILES = {
  'lib.fs': `## Reads one.
##
## It *waits*.
export func load(
    name, # its name
    {retries := 1} := {},
    %%,
)
    return name
export func sort(items, by := (x): x, %%)
export class Queue
    ctor(size, ...items)
export limit: 10
`,
  'data/rows.json': '[]',
  'data/notes.txt': '',
  'data/part.fs': '',
};
const IMPORTS = "import {load, sort, Queue} from './lib.fs'\nimport * as lib from './lib.fs'\n";
const SNIPPETS = { textDocument: { completion: { completionItem: { snippetSupport: true } } } };

test('completion offers what fits the place', async (t) => {
  const { askWhileTyping } = await session(t, FILES);
  const labels = async (typed) =>
    (await askWhileTyping('completion', 'a.fs', typed)).map(({ label }) => label);

  const names = await labels(
    'extern host\nouter: 1\nfunc f(a)\n    if a\n        hidden: 1\n    §',
  );
  assert.deepEqual(names.slice(0, 3), ['a', 'outer', 'f']);
  for (const word of ['return', 'within', 'console', 'host']) assert.ok(names.includes(word), word);
  assert.ok(!names.includes('hidden'));
  assert.deepEqual((await labels('func f(a)\n    [1] |: console.log(a +§')).slice(0, 1), ['$']);

  const exports = ['Queue', 'limit', 'load', 'sort'];
  for (const [typed, wanted] of [
    [`${IMPORTS}lib.§`, exports],
    [`${IMPORTS}x: [lib?.l§\nnext: 1`, exports],
    ["func f()\n    include './lib.fs' as m\n    if m.§\n        0", exports],
    ["import {load, §} from './lib.fs'", exports],
    [`${IMPORTS}{l§}: lib`, exports],
    [
      'class A\n    size: 1\n    func f()\n        this.name: 1\n        this.§',
      ['f', 'name', 'size'],
    ],
    ["import a from '§", ['./data', './lib.fs']],
    ["import a from './data/§'", ['part.fs', 'rows.json']],
    ["include 'data/p§", ['part.fs']],
    ["x: await import('./§')", ['data', 'lib.fs']],
    ["import a from 'node:/§'", []],
    ['console.§', []],
    ['a: 1 # a§', []],
    ["a: 'a§'", []],
    ['func a§', []],
  ])
    assert.deepEqual(await labels(typed), wanted, typed);
});

test('completion puts in the `%%`', async (t) => {
  const editors = [await session(t, FILES), await session(t, FILES, { capabilities: SNIPPETS })];
  const inserted = async ({ askWhileTyping }, typed, name) => {
    const items = await askWhileTyping('completion', 'a.fs', IMPORTS + typed);
    return items.find(({ label }) => label === name).insertText ?? name;
  };
  for (const [typed, name, plain, snippet] of [
    ['lo§', 'load', 'load(name, %%)', 'load(${1:name}, %%)'],
    ['lib.§', 'sort', 'sort(items, undefined, %%)', 'sort(${1:items}, ${2:undefined}, %%)'],
    ['func f(%%, {a})\n§', 'f', 'f(%%, {a})', 'f(%%, ${1:{a\\}})'],
    ['lo§(1)', 'load', 'load', 'load'],
    ['await lib.lo§', 'load', 'load', 'load'],
    ['Q§', 'Queue', 'Queue', 'Queue'],
  ]) {
    assert.equal(await inserted(editors[0], typed, name), plain);
    assert.equal(await inserted(editors[1], typed, name), snippet);
  }
});

test('hover has the header and the documentation', async (t) => {
  const { askWhileTyping } = await session(t, FILES);
  const hover = async (typed) =>
    (await askWhileTyping('hover', 'a.fs', IMPORTS + typed))?.contents.value;
  const header = 'export func load(name, {retries := 1} := {}, %%)';
  assert.equal(
    await hover('lo§ad('),
    `\`\`\`asyncify\n${header}\n\`\`\`\n\nReads one.\n\nIt *waits*.`,
  );
  assert.match(await hover('§Queue'), /export class Queue\(size, \.\.\.items\)/);
  assert.match(
    await hover("## Marks.\nfence: '```'\n§fence"),
    /^````asyncify\n.*\n````\n\nMarks.$/,
  );
  assert.match(await hover('load(1, §%%)'), /Waits for a callback/);
  assert.match(await hover('[1] |: §$i'), /number of this pass/);
  assert.equal(await hover('§console'), undefined);
});

test('signature help follows the argument, in a call that is not closed', async (t) => {
  const { askWhileTyping } = await session(t, FILES);
  for (const [typed, wanted] of [
    ['load(§', 'name'],
    ['lib.load(§)', 'name'],
    ['func f()\n    load([1, 2], §\n    return 1', '{retries := 1} := {}'],
    ["load(String('a,', 1), {retries: §", '{retries := 1} := {}'],
    ['load(1, %%§)', '%%'],
    ['sort([], (x):\n    for k, v in x\n        0\n, §)', '%%'],
    ['sort([], (x):\n    §0\n)', undefined],
    ['*Queue(1, 2, 3, §', '...items'],
    ['class A\n    func f(a, b)\n        this.f(1, §', 'b'],
    ['load(1, %%)§', undefined],
  ]) {
    const help = await askWhileTyping('signatureHelp', 'a.fs', IMPORTS + typed);
    const { label, parameters } = help?.signatures[0] ?? {};
    assert.equal(label?.slice(...parameters[help.activeParameter].label), wanted, typed);
  }
});

test('blocks, brackets, comments and imports fold', async (t) => {
  const source = `${IMPORTS}# a\n# b\nif true\n    x: [\n        1,\n    ]\nelse\n    0\n`;
  const { ask } = await session(t, { ...FILES, 'a.fs': source });
  const folds = await ask('foldingRange', 'a.fs');
  assert.deepEqual(
    folds.map(({ startLine, endLine, kind = '' }) => `${startLine}-${endLine}${kind}`),
    ['0-1imports', '2-3comment', '4-7', '5-6', '8-9'],
  );
});

test('semantic tokens mark every wait, and only waits', async (t) => {
  const source = `${IMPORTS}func f(a, %%)
    b: load('😀', %%) + a % 2 & await a within 5
    %
    for await c in &[a] |& |[{await: 1}]
        within 5
            lib.sort(\`x
y\`, %(d))
`;
  const { ask, server, slice } = await session(t, { ...FILES, 'a.fs': source });
  const { tokenTypes, tokenModifiers } = server.semanticTokensProvider.legend;
  const { data } = await ask('semanticTokens/full', 'a.fs');
  const tokens = [];
  for (let line = 0, character = 0; data.length > 0;) {
    const [down, right, length, type, bits] = data.splice(0, 5);
    line += down;
    character = down ? right : character + right;
    const end = { line, character: character + length };
    const modifiers = tokenModifiers.filter((_, index) => bits & (1 << index));
    const text = slice('a.fs', { start: { line, character }, end });
    tokens.push([text, [tokenTypes[type], ...modifiers].join('.')]);
  }
  const range = { start: { line: 4, character: 0 }, end: { line: 5, character: 0 } };
  const part = await ask('semanticTokens/range', 'a.fs', undefined, { range });
  assert.deepEqual(part.data, [4, 4, 1, tokenTypes.indexOf('wait'), 0]);
  const of = (kind) => tokens.filter(([, own]) => own === kind).map(([text]) => text);
  assert.equal(of('wait').join(' '), '%% await within % await & |& | within %');
  assert.deepEqual(of('function.async'), ['load', 'sort']);
  assert.deepEqual(of('parameter'), ['a', 'a', 'a']);
  assert.deepEqual(of('namespace'), ['lib']);
  assert.deepEqual(of('string').slice(2), ["'😀'", '`', 'x', 'y', '`']);
});

test('the JavaScript is that of the text being typed', async (t) => {
  const { askWhileTyping, ask } = await session(t, FILES);
  const { code } = await askWhileTyping('asyncify/javascript', 'a.fs', '§Date(%%)');
  assert.match(code, /^Date\(.*function \(error/m);
  await assert.rejects(askWhileTyping('asyncify/javascript', 'a.fs', '§f( 1'), /a.fs:1:/);
  assert.equal(await ask('formatting', 'a.fs'), null);
});
