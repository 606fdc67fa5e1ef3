// The packed tarball, installed in an empty folder.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';

export { until } from '../support/until.mjs';

export const root = path.join(import.meta.dirname, '../..');
export const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'package-')));
after(() => fs.rmSync(folder, { recursive: true }));

const npm = (cwd, ...words) =>
  execFileSync('npm', words, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
const tarball = npm(
  path.join(root, 'npm'),
  'pack',
  '--silent',
  '--pack-destination',
  folder,
).trim();
fs.writeFileSync(path.join(folder, 'package.json'), '{}');
npm(folder, 'install', '--no-audit', '--no-fund', '--ignore-scripts', `./${tarball}`);

export const require = createRequire(path.join(folder, 'package.json'));

export function write(files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

export const read = (name) => fs.readFileSync(path.join(folder, name), 'utf8');
export const run = (program, words, options) =>
  spawnSync(program, words, { cwd: folder, encoding: 'utf8', ...options });

export const command = path.join(folder, 'node_modules/.bin/asyncify');

export const nodes = {
  [process.versions.node]: process.execPath,
  ...Object.fromEntries(
    ['20.6.0', '22.22.0', '24.10.0', 'newest'].map((version) => [
      version,
      path.join(root, 'target/nodes', version, 'bin/node'),
    ]),
  ),
};
