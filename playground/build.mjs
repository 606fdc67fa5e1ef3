// Builds the playground into target/playground, a folder of static files.
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { languageConfiguration } from '../editors/vscode/grammar.mjs';
import { printedBy } from '../npm/build.mjs';
import { writeManual } from './manual.mjs';

const root = path.join(import.meta.dirname, '..');
export const site = path.join(root, 'target/playground');
/** @param {string} file */
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');

/** Each example's first line is its title. */
function examples() {
  const names = fs.readdirSync(path.join(root, 'playground/examples')).sort();
  const texts = names
    .filter((name) => name.endsWith('.fs'))
    .map((name) => read(`playground/examples/${name}`));
  return Object.fromEntries(texts.map((text) => [text.split('\n')[0].replace('# ', ''), text]));
}

function workerHost() {
  const entryPoints = [path.join(root, 'playground/worker/main.mjs')];
  const [{ text }] = buildSync({
    entryPoints,
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles;
  return read('src/cli/engine/format.js') + text;
}

function enterRules() {
  const words = JSON.parse(printedBy('words'));
  return languageConfiguration(words).onEnterRules;
}

writeManual(root, path.join(site, 'docs'));
for (const file of ['playground/index.html', 'playground/style.css', 'npm/asyncify.wasm']) {
  fs.copyFileSync(path.join(root, file), path.join(site, path.basename(file)));
}
buildSync({
  entryPoints: [path.join(root, 'playground/main.mjs')],
  outfile: path.join(site, 'main.js'),
  bundle: true,
  minify: true,
  format: 'esm',
  define: {
    EXAMPLES: JSON.stringify(examples()),
    WORKER_HOST: JSON.stringify(workerHost()),
    ENTER_RULES: JSON.stringify(enterRules()),
  },
});
