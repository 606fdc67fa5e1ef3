// examples/notes-service passes its tests, and serves, however it is built.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { BUNDLERS } from './bundling.mjs';
import { command, folder, root, run } from './installed.mjs';
import { database } from './postgres.mjs';

fs.cpSync(path.join(root, 'examples/notes-service/src'), path.join(folder, 'src'), {
  recursive: true,
});
fs.symlinkSync(path.join(root, 'node_modules/pg'), path.join(folder, 'node_modules/pg'));
const env = { ...process.env, ...database, PORT: '0', NODE_TEST_CONTEXT: undefined };
const { ASYNCIFY } = process.env;

function written(extension) {
  return (name) => {
    assert.equal(run(ASYNCIFY, ['src', '-d', 'dist', '--out-extension', extension]).status, 0);
    return ['node', `dist/${name}.${extension}`];
  };
}

// Each gives the command that runs the file of that name.
const MODES = {
  run: (name) => [ASYNCIFY, 'run', `src/${name}.fs`],
  "npm's run": (name) => [command, 'run', `src/${name}.fs`],
  '-d, as CommonJS': written('cjs'),
  '-d, as ES modules': written('mjs'),
  'the loader': (name) => ['node', '--import', 'asyncify-lang/register', `src/${name}.fs`],
};
for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
  MODES[bundler] = async (name) => {
    await bundle(`src/${name}.fs`);
    return ['node', `out/${bundler}.cjs`];
  };
}

function passesItsTests([program, ...words]) {
  const { stdout, stderr, status } = run(program, words, { env });
  assert.deepEqual([status, stderr], [0, ''], stdout);
  assert.match(stdout, /pass 4\n/);
}

async function serves(t, [program, ...words]) {
  const service = spawn(program, words, { cwd: folder, env });
  t.after(() => service.kill('SIGKILL'));
  const [url] = /http:\S+/.exec((await once(service.stdout, 'data'))[0]);
  const { id } = await (await fetch(url, { method: 'POST', body: '{"text": "a"}' })).json();
  assert.deepEqual(await (await fetch(`${url}/${id}`)).json(), { id, text: 'a', tags: [] });
  service.kill();
  assert.deepEqual(await once(service, 'exit'), [0, null]);
}

for (const [mode, commandFor] of Object.entries(MODES)) {
  test(`the service, through ${mode}`, { timeout: 60_000 }, async (t) => {
    passesItsTests(await commandFor('server.test'));
    await serves(t, await commandFor('main'));
  });
}

test('the service, through test', () => {
  for (const program of [ASYNCIFY, command]) passesItsTests([program, 'test', 'src']);
});
