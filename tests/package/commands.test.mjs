// The npm command passes the native one's tests of `run`, `test`, `--watch` and outputs.
import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import { command, nodes, root, run } from './installed.mjs';

function check(node, asyncify) {
  const env = { ...process.env, ASYNCIFY: asyncify, NODE_TEST_CONTEXT: undefined };
  env.PATH = path.dirname(node) + path.delimiter + env.PATH;
  const ran = run(process.execPath, [path.join(root, 'tests/commands.test.mjs')], { env });
  assert.equal(ran.status, 0, ran.stdout + ran.stderr);
}

test('the npm command', () => check(process.execPath, command));

for (const [version, node] of Object.entries(nodes).slice(1))
  test(`the native command, with Node ${version}`, () => check(node, process.env.ASYNCIFY));
