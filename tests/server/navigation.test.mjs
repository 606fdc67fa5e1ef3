// Definition, references, highlights, symbols and rename.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { positionOf, session } from './session.mjs';

const FILES = {
  'lib.fs': `export func load(name, %%)
    return name
export enum RED, GREEN
export limits.most: 10
export default: load
func again(%%)
    return {load}.load(1, %%)
`,
  'all.fs': "export {load, load as fetchOne} from './lib.fs'\n",
  'named.fs': "import first, {load, RED as red} from './lib.fs'\nconsole.log({load}, first, red)\n",
  'far.fs': "import {load, fetchOne} from './all.fs'\nconsole.log(load, fetchOne)\n",
  'whole.fs': `import * as lib from './lib.fs'
{load}: lib
console.log(lib.load, lib['load'], load, lib.limits.most, {load: 1}.load)
`,
  'sub/included.fs': `func f(%%)
    include '../lib.fs' as m
    {load: get}: await import('../lib.fs')
    return m?.load(get, %%)
`,
  'other.fs': 'load: 1\n',
};

test('a definition is found through every kind of import', async (t) => {
  const { ask, show } = await session(t, FILES);
  for (const [name, place, wanted] of [
    ['named.fs', '{§load}, first', 'lib.fs:1 load'],
    ['named.fs', ', re§d)', 'lib.fs:3 RED'],
    ['named.fs', '§first, red', 'lib.fs:5 default'],
    ['named.fs', "'./l§ib.fs'", 'lib.fs:1 '],
    ['far.fs', 'fetchOne§)', 'lib.fs:1 load'],
    ['whole.fs', "lib['l§oad']", 'lib.fs:1 load'],
    ['whole.fs', '], §load', 'lib.fs:1 load'],
    ['whole.fs', 'limits.§most', 'lib.fs:4 most'],
    ['whole.fs', '(§lib.load', 'lib.fs:1 '],
    ['sub/included.fs', 'm?.§load', 'lib.fs:1 load'],
    ['sub/included.fs', '(§get', 'lib.fs:1 load'],
    ['lib.fs', 'return §name', 'lib.fs:1 name'],
  ])
    assert.equal(show(await ask('definition', name, place)), wanted, place);
  assert.equal(await ask('definition', 'whole.fs', '1}.§load'), null);
});

test('references follow the names that a thing is given', async (t) => {
  const { ask, show } = await session(t, FILES);
  const find = async (name, place, includeDeclaration) =>
    (await ask('references', name, place, { context: { includeDeclaration } })).map(show).sort();
  const all = await find('far.fs', 'log(§load', true);
  const counts = {};
  for (const place of all) counts[place.split(':')[0]] = (counts[place.split(':')[0]] ?? 0) + 1;
  assert.deepEqual(counts, {
    'all.fs': 3,
    'far.fs': 4,
    'lib.fs': 3,
    'named.fs': 2,
    'sub/included.fs': 4,
    'whole.fs': 4,
  });
  const uses = await find('lib.fs', 'func §load', false);
  assert.deepEqual(uses, all.toSpliced(all.indexOf('lib.fs:1 load'), 1));
  assert.deepEqual(await find('lib.fs', '§default', false), [
    'named.fs:1 first',
    'named.fs:2 first',
  ]);
});

test('highlights tell writes from reads, and shadows apart', async (t) => {
  const source = `n: 0
n += 1
for n in [n]
    break n
class A
    size: 0
    func grow()
        return (): this.size
`;
  const { ask } = await session(t, { 'a.fs': source });
  const at = async (place) =>
    (await ask('documentHighlight', 'a.fs', place)).map(
      ({ range, kind }) => `${range.start.line + 1}${kind === 3 ? 'w' : 'r'}`,
    );
  assert.deepEqual(await at('§n: 0'), ['1w', '2w', '3r']);
  assert.deepEqual(await at('break §n'), ['3w', '4r']);
  assert.deepEqual(await at('this.§size'), ['6w', '8r']);
});

test('an export is renamed in every file, and shorthands keep their other meaning', async (t) => {
  const { ask, after, write, run } = await session(t, FILES);
  const edit = await ask('rename', 'far.fs', 'log(§load', { newName: 'read' });
  assert.deepEqual(after(edit), {
    'lib.fs': FILES['lib.fs']
      .replace('func load', 'func read')
      .replace(': load', ': read')
      .replace('{load}', '{load: read}'),
    'all.fs': "export {read, read as fetchOne} from './lib.fs'\n",
    'named.fs': FILES['named.fs'].replace('{load,', '{read,').replace('{load}', '{load: read}'),
    'far.fs': FILES['far.fs'].replaceAll('load', 'read'),
    'whole.fs': `import * as lib from './lib.fs'
{read: load}: lib
console.log(lib.read, lib['read'], load, lib.limits.most, {load: 1}.load)
`,
    'sub/included.fs': FILES['sub/included.fs'].replaceAll('load', 'read'),
  });
  write(after(edit));
  assert.equal(run('check', '.').stderr, '');
});

test('a name of one file is renamed there alone', async (t) => {
  const { askWhileTyping, after } = await session(t, FILES);
  for (const [typed, wanted] of [
    ['{§a, b := a}: {}\n&{a, b}', '{a: x, b := x}: {}\n&{a: x, b}'],
    [
      'func f({§a := 1}, ...b)\n    return {a, ...b}.a',
      'func f({a: x := 1}, ...b)\n    return {a: x, ...b}.a',
    ],
    ['for k, {§a} in []\n    break a', 'for k, {a: x} in []\n    break x'],
    ['try\n    0\ncatch {§a}\n    `${a}a` # a', 'try\n    0\ncatch {a: x}\n    `${x}a` # a'],
    ['while Date(%(§a))\n    a\na', 'while Date(%(x))\n    x\nx'],
    ["import {§sep} from 'path'\nsep", "import {sep as x} from 'path'\nx"],
    ["export {§sep} from 'path'", "export {sep as x} from 'path'"],
    ["import {RED as §a} from './lib.fs'\na", "import {RED as x} from './lib.fs'\nx"],
    ["include './lib.fs' as m\n{§RED}: m\nRED", "include './lib.fs' as m\n{RED: x}: m\nx"],
    ['§a: 1\nexport a: a', 'x: 1\nexport a: x'],
    ['export §a: 1\nfunc f()\n    export a: a + 1', 'export x: 1\nfunc f()\n    export x: x + 1'],
    ['§a: 1\nconsole.log(a +', 'x: 1\nconsole.log(x +'],
  ]) {
    const edit = await askWhileTyping('rename', 'new.fs', typed, { newName: 'x' });
    assert.deepEqual(after(edit), { 'new.fs': wanted });
  }
});

test('a rename that would change the meaning is refused', async (t) => {
  const { askWhileTyping, ask } = await session(t, FILES);
  for (const [typed, newName, cause] of [
    ['§a: 1\nb: 2', 'b', /defined twice|already/],
    ['§a: 1\nfunc f(b)\n    return a', 'b', /mean something else, at new.fs:3/],
    ['b: 1\nfunc f(§a)\n    return b', 'b', /mean something else/],
    ['§a: 1\nconsole.log(a)', 'console', /mean something else/],
    ['§a: 1\n__line__', '__line__', /mean something else/],
    ['§a: 1\ndebugger', 'debugger', /mean something else/],
    ['§a: 1\nfunc* f()\n    return a', 'yield', /mean something else/],
    ['for §a in []\n    for b in []\n        break a', 'b', /mean something else/],
    ['export §a: 1\nexport b.c: 2', 'b', /exported already/],
    ['export §a: 1', 'default', /default/],
    ['§a: 1\nconst b = a', 'x', /syntax error may use it, at new.fs:2/],
    ['§a: 1', 'class', /cannot be a name/],
    ['§a: 1', 'b c', /cannot be a name/],
    ['§a: 1', '[b]', /cannot be a name/],
    ['§a: 1', '', /cannot be a name/],
    ['§console', 'x', /does not define it/],
    ['[1] |: §$', 'x', /pipeline/],
    ['class A\n    func §m()', 'x', /property/],
  ])
    await assert.rejects(askWhileTyping('rename', 'new.fs', typed, { newName }), cause, typed);
  await assert.rejects(ask('rename', 'lib.fs', 'func §load', { newName: 'red' }), /named.fs:1/);
  await assert.rejects(ask('prepareRename', 'lib.fs', '§export'), /no name here/);
});

test('a fixture prints the same once all its names are renamed', async (t) => {
  const { client, type, text, after, uri, write, run } = await session(t, {});
  const fixtures = path.join(import.meta.dirname, '../../fixtures/everyday');
  for (const name of ['defaults-and-patterns', 'spread-and-rest', 'switch-and-named-loops']) {
    type('a.fs', fs.readFileSync(path.join(fixtures, `${name}.fs`), 'utf8'));
    let count = 0;
    for (let offset = text('a.fs').length; offset >= 0; offset--) {
      const rest = text('a.fs').slice(offset);
      if (/\w/.test(text('a.fs')[offset - 1] ?? '') || !/^(?!z\d)[a-z]/i.test(rest)) continue;
      const position = positionOf(text('a.fs'), offset);
      const params = { textDocument: { uri: uri('a.fs') }, position, newName: `z${count}` };
      const edit = await client.request('textDocument/rename', params).catch(() => null);
      if (!edit) continue;
      type('a.fs', after(edit)['a.fs']);
      count++;
    }
    assert.ok(count > 5, name);
    write({ 'renamed.fs': text('a.fs') });
    const wanted = fs.readFileSync(path.join(fixtures, `${name}.out`), 'utf8');
    assert.equal(run('run', 'renamed.fs').stdout, wanted, text('a.fs'));
  }
});

test('symbols nest in a file, and are searched in the workspace', async (t) => {
  const source = `[first, second]: [1, 2]
class Queue
    items: []
    ctor()
    static func of(items)
        step: (): 0
        local: 1
`;
  const { ask, client, show, write } = await session(t, { ...FILES, 'a.fs': source });
  const outline = (symbols) =>
    symbols.map(({ name, kind, children }) => `${name}:${kind}(${outline(children)})`).join(' ');
  assert.equal(
    outline(await ask('documentSymbol', 'a.fs')),
    'first:13() second:13() Queue:5(items:8() ctor:9() of:6(step:12()))',
  );
  write({ 'late.fs': 'func reload()' });
  const found = await client.request('workspace/symbol', { query: 'LoAd' });
  assert.deepEqual(
    found.map(({ location }) => show(location)),
    ['lib.fs:1 load', 'other.fs:1 load', 'late.fs:1 reload'],
  );
});
