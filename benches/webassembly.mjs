// The npm package's `compile` beside esbuild-wasm, in one process, once both are warm. Run `npm ci` first.
import { createRequire } from 'node:module';
import { application } from './support/application.mjs';
import { machine, median, table } from './support/harness.mjs';

await import('../npm/build.mjs');
const require = createRequire(import.meta.url);
const { compile } = require('../npm/lib/index.cjs');
// Its Node entry passes each call to a child process. The browser one runs here, as ours does.
Object.assign(globalThis, { self: globalThis });
const esbuild = require('esbuild-wasm/lib/browser.js');
await esbuild.initialize({
  worker: false,
  wasmModule: new WebAssembly.Module(
    require('node:fs').readFileSync(require.resolve('esbuild-wasm/esbuild.wasm')),
  ),
});

/** @param {() => unknown} work */
async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const rows = [];
for (const [name, bytes, rounds] of /** @type {const} */ ([
  ['1 kB', 1e3, 201],
  ['30 kB', 3e4, 41],
  ['1 MB', 1e6, 11],
])) {
  const program = application(1, (size) => size >= bytes);
  const samples = [];
  for (let round = 0; round < rounds; round++) {
    samples.push([
      await milliseconds(() => compile(program.fs)),
      await milliseconds(() => esbuild.transform(program.js, { target: 'es2016' })),
    ]);
  }
  const [ours, theirs] = [
    median(samples.map((pair) => pair[0])),
    median(samples.map((pair) => pair[1])),
  ];
  rows.push([name, ours.toFixed(2), theirs.toFixed(2), (theirs / ours).toFixed(1)]);
}
console.log(`${machine}\n`);
table(['Input', '`compile`, ms', 'esbuild-wasm, ms', 'esbuild-wasm ÷ ours'], rows);
process.exit();
