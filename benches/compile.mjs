// The compiler's speed beside that of tools which lower async/await. Run `npm ci` first.
import path from 'node:path';
import { application } from './support/application.mjs';
import { asyncify, compare, machine, root, scratch, table } from './support/harness.mjs';

const esbuild = path.join(root, `node_modules/@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
const program = application(1, (bytes) => bytes >= 1e6);
const out = scratch('out.js', '');
const costs = compare({
  asyncify: { command: [asyncify, scratch('app.fs', program.fs), '-o', out] },
  esbuild: { command: [esbuild, scratch('app.js', program.js), '--target=es2016', `--outfile=${out}`] },
}, 21);

console.log(`${machine}\n`);
table(['1 MB', 'CPU ms', 'Wall ms', 'Peak MiB', 'CPU, times ours'], Object.entries(costs).map(([name, cost]) => [
  name, ...[cost.cpu, cost.wall, cost.memory, cost.cpu / costs.asyncify.cpu].map((value) => value.toFixed(1)),
]));
