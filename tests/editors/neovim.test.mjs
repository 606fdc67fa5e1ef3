// Headless Neovim, set up as the docs say, drives the server.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { project, withTypeScript } from '../support/project.mjs';

const root = path.join(import.meta.dirname, '../..');
const setUp = path.join(root, 'editors/neovim/asyncify.lua');

function drive(script, { at }) {
  const PATH = path.dirname(process.env.ASYNCIFY) + path.delimiter + process.env.PATH;
  const words = ['--headless', '-n', '-i', 'NONE', '-u', setUp];
  words.push('-l', path.join(import.meta.dirname, script));
  const ran = spawnSync(path.join(root, 'target/editors/nvim/bin/nvim'), words, {
    cwd: at(''),
    env: { ...process.env, PATH, XDG_STATE_HOME: at('../state'), XDG_CONFIG_HOME: at('../config') },
    encoding: 'utf8',
    timeout: 120_000,
  });
  assert.equal(ran.status, 0, ran.stderr);
}

test('each feature works from Neovim', (t) => {
  const folder = project(t, {
    'package.json': '{}',
    'lib.fs': '## Reads one.\r\nexport func load(name, %%)\r\n    return name\r\n',
    'main.fs': "import {load} from './lib.fs'\nif load( '😀', %% ) == 1\n  console.log({load})\n",
  });
  drive('neovim.lua', folder);
  assert.equal(
    folder.read('lib.fs'),
    '## Reads one.\r\nexport func read(name, %%)\r\n    return name\r\n',
  );
  assert.equal(
    folder.read('main.fs'),
    "import {read} from './lib.fs'\nif read('😀', %%) = 1\n    console.log({load: read})\n",
  );
});

test('with TypeScript in the project, it completes what a wait gives', (t) => {
  const folder = project(t, {
    'package.json': '{}',
    'main.fs': "fs: require('fs')\nfs.stat('.')\n",
  });
  withTypeScript(folder);
  drive('types.lua', folder);
});

test('the docs show that set-up', () => {
  const page = fs.readFileSync(path.join(root, 'docs/editors.md'), 'utf8');
  assert.ok(page.includes(fs.readFileSync(setUp, 'utf8')));
});
