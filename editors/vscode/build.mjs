// Builds target/asyncify.vsix. The compiler in it is the npm package's, in WebAssembly.
import { createVSIX } from '@vscode/vsce';
import esbuild from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { printedBy } from '../../npm/build.mjs';
import { grammar, languageConfiguration } from './grammar.mjs';

const here = import.meta.dirname;
const root = path.join(here, '../..');
const npm = path.join(root, 'npm');
const staged = path.join(root, 'target/vscode');

fs.rmSync(staged, { recursive: true, force: true });
for (const name of ['asyncify.wasm', 'bin', 'lib'])
  fs.cpSync(path.join(npm, name), path.join(staged, 'server', name), { recursive: true });
for (const file of ['package.json', 'README.md', '../../LICENSE'])
  fs.copyFileSync(path.join(here, file), path.join(staged, path.basename(file)));

const words = JSON.parse(printedBy('words'));
const generated = {
  grammar: grammar(words),
  'language-configuration': languageConfiguration(words),
};
for (const [name, data] of Object.entries(generated))
  fs.writeFileSync(path.join(staged, `${name}.json`), JSON.stringify(data, null, 2));

await esbuild.build({
  entryPoints: [path.join(here, 'extension.cjs')],
  outfile: path.join(staged, 'extension.cjs'),
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
});
await createVSIX({
  cwd: staged,
  packagePath: path.join(root, 'target/asyncify.vsix'),
  dependencies: false,
  allowMissingRepository: true,
});
