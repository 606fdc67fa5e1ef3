// The npm command passes the native one's tests of `run`, `test`, `--watch`, outputs and `lsp`.
import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import { command, nodes, read, root, run, write } from './installed.mjs';

function check(node, asyncify, file = 'tests/commands.test.mjs') {
  const env = { ...process.env, ASYNCIFY: asyncify, NODE_TEST_CONTEXT: undefined };
  env.PATH = path.dirname(node) + path.delimiter + env.PATH;
  const ran = run(process.execPath, [path.join(root, file)], { env });
  assert.equal(ran.status, 0, ran.stdout + ran.stderr);
}

test('the npm command', () => check(process.execPath, command));

for (const name of ['protocol', 'diagnostics', 'navigation', 'typing'])
  test(`its language server: ${name}`, () =>
    check(process.execPath, command, `tests/server/${name}.test.mjs`));

test('it formats', () => {
  write({ 'untidy.fs': 'a:1\r\n' });
  assert.equal(run(command, ['fmt', '--check', 'untidy.fs']).status, 1);
  assert.equal(run(command, ['fmt', 'untidy.fs']).status, 0);
  assert.equal(read('untidy.fs'), 'a: 1\r\n');
  assert.equal(run(command, ['fmt'], { input: 'f( 1 )' }).stdout, 'f(1)\n');
});

for (const [version, node] of Object.entries(nodes).slice(1))
  test(`the native command, with Node ${version}`, () => check(node, process.env.ASYNCIFY));
