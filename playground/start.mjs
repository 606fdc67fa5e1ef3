// Builds the playground into target/playground, a folder of static files, and serves that on this
// machine. PORT chooses the port.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const site = path.join(root, 'target/playground');
/** @param {string} file */
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');

if (!fs.existsSync(path.join(root, 'node_modules')))
  execSync('npm ci --no-audit --no-fund', { cwd: root, stdio: ['ignore', 2, 2] });
await import('../npm/build.mjs');
const esbuild = await import('esbuild');

const examples = {
  'A first tour': read('examples/tour.fs'),
  'Reading a file': read('playground/examples/read-file.fs'),
  'Retrying in a loop': read('playground/examples/retry.fs'),
  Pipelines: read('playground/examples/pipelines.fs'),
  'Classes and promises': read('playground/examples/classes.fs'),
};

fs.mkdirSync(site, { recursive: true });
for (const file of ['playground/index.html', 'playground/style.css', 'npm/asyncify.wasm']) {
  fs.copyFileSync(path.join(root, file), path.join(site, path.basename(file)));
}
const bundle = await esbuild.context({
  entryPoints: [path.join(root, 'playground/main.mjs')],
  outfile: path.join(site, 'main.js'),
  bundle: true,
  minify: true,
  format: 'esm',
  define: {
    EXAMPLES: JSON.stringify(examples),
    WORKER_HOST: JSON.stringify(
      read('src/cli/engine/format.js') + read('playground/worker-host.js'),
    ),
  },
});
await bundle.rebuild();
const { port } = await bundle.serve({
  servedir: site,
  host: '127.0.0.1',
  port: Number(process.env.PORT ?? 8000),
});
console.log(`The playground is at http://127.0.0.1:${port}/`);
