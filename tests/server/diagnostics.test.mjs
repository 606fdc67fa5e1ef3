// Diagnostics, how they are kept fresh, and their fixes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { until } from '../support/until.mjs';
import { positionOf, session } from './session.mjs';

const LOAD = 'export func load(name)\n    return name\n';

async function watched(t, files, settings) {
  const editor = await session(t, files, settings);
  const shows = (name, ...codes) =>
    until(() => isDeepStrictEqual(editor.codes(name), codes)).catch(() =>
      assert.deepEqual(editor.codes(name), codes, name),
    );
  const changed = (name) =>
    editor.client.notify('workspace/didChangeWatchedFiles', {
      changes: [{ uri: editor.uri(name), type: 2 }],
    });
  return { ...editor, shows, changed };
}

test('they follow the typing, and go back to the saved text on closing', async (t) => {
  const { type, close, shows, client, uri, slice } = await watched(t, { 'a.fs': 'a: 1\n' });
  type('a.fs', 'a: 1\na: 2\n1 == 1\nif a\n    a: 3\n');
  await shows('a.fs', 'defined-twice', 'double-equals', 'unread-shadow');
  const [twice, equals, shadow] = client.diagnostics.get(uri('a.fs'));
  assert.equal(twice.relatedInformation[0].location.range.start.line, 0);
  assert.deepEqual([slice('a.fs', equals.range), equals.severity, shadow.severity], ['==', 1, 2]);
  close('a.fs');
  await shows('a.fs');
});

test('importers are checked again, open or not, through forwards and includes', async (t) => {
  const { type, close, shows } = await watched(t, {
    'lib.fs': LOAD,
    'all.fs': "export {load} from './lib.fs'",
    'open.fs': "import {load} from './lib.fs'\nload(1)",
    'far.fs': "import * as all from './all.fs'\nall.load(1)",
    'sub/included.fs': "include '../lib.fs' as lib\nlib.load(1)",
  });
  const users = ['open.fs', 'far.fs', 'sub/included.fs'];
  type('open.fs');
  await shows('open.fs');
  type('lib.fs', LOAD.replace('name)', 'name, %%)'));
  for (const user of users) await shows(user, 'missing-callback');
  close('lib.fs');
  for (const user of users) await shows(user);
  type('lib.fs', `${LOAD}setTimeout(%, 1)\n`);
  await shows('sub/included.fs', 'wait-in-include');
});

test('files that come, change and go on disk count', async (t) => {
  const { type, write, at, changed, shows } = await watched(t, {
    'main.fs': "import {load} from './lib/a.fs'\ninclude './b.fs' as b",
  });
  await shows('main.fs', 'missing-module', 'missing-include');
  type('b.fs', '0');
  await shows('main.fs', 'missing-module');
  write({ 'lib/a.fs': 'nope' });
  changed('lib');
  await shows('lib/a.fs', 'undefined-name');
  await shows('main.fs', 'missing-export');
  write({ 'lib/a.fs': 'setTimeout(%, 1)\nexport load: 1' });
  changed('lib/a.fs');
  await shows('main.fs', 'late-export');
  write({
    'package.json': '{"type": "module"}',
    'lib/a.fs': 'setTimeout(%, 1)\nexport load: nope',
  });
  changed('package.json');
  await shows('main.fs');
  await shows('lib/a.fs', 'undefined-name');
  fs.rmSync(at('lib'), { recursive: true });
  changed('lib');
  await shows('lib/a.fs');
  await shows('main.fs', 'missing-module');
});

test('an open file is seen through a link', async (t) => {
  const { type, at, shows } = await watched(t, { 'real/lib.fs': LOAD });
  fs.symlinkSync(at('real'), at('link'));
  type('main.fs', "import {load} from './link/lib.fs'");
  await shows('main.fs');
  type('real/lib.fs', '');
  await shows('main.fs', 'missing-export');
});

test('flags give externs, and leave files out', async (t) => {
  const files = { 'a.fs': 'host(nope)', 'shaders/b.fs': 'void main() {}' };
  const flags = ['-e', 'host', '--exclude', 'shaders'];
  const { client, shows, codes } = await watched(t, files, { flags });
  await client.request('workspace/symbol', { query: '' });
  await shows('a.fs', 'undefined-name');
  assert.equal(codes('shaders/b.fs'), undefined);
});

test('a mistake has its fixes, and the safe ones can be applied together', async (t) => {
  const source = 'total: 1\r\nif total == 1\r\n    const a = new Date();\r\ntotal = 2\r\ntotl\r\n';
  const { ask, after, type } = await session(t, { 'a.fs': source });
  type('a.fs');
  const actionsAt = (text, only) => {
    const start = positionOf(source, source.lastIndexOf(text));
    return ask('codeAction', 'a.fs', undefined, {
      range: { start, end: start },
      context: { only },
    });
  };
  const titles = async (text) => (await actionsAt(text)).map(({ title }) => title);
  assert.deepEqual(await titles('totl'), ['Change `totl` to `total`']);
  assert.deepEqual(await titles('= 2'), ['Change `=` to `:`', 'Change `=` to `:=`']);
  const [equals] = await actionsAt('==');
  assert.equal(after(equals.edit)['a.fs'], source.replace('==', '='));
  const [all, ...others] = await actionsAt('==', ['source.fixAll']);
  assert.match(after(all.edit)['a.fs'], /if total = 1\r\n {4}a: \*Date\(\)\r\ntotal = 2/);
  assert.deepEqual(others, []);
});
