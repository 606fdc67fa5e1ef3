// The compiler's speed beside that of tools which lower async/await. Run `npm ci` first; the
// instruction count needs valgrind. With `--chart`, it redraws docs/compile-speed.svg.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { application, tenLines } from './support/application.mjs';
import { chart } from './support/chart.mjs';
import {
  asyncify,
  compare,
  machine,
  outputFolder as out,
  root,
  scratch,
  table,
} from './support/harness.mjs';

const esbuild = path.join(
  root,
  `node_modules/@esbuild/${process.platform}-${process.arch}/bin/esbuild`,
);
const peer = [process.execPath, path.join(root, 'benches/support/peer.mjs')];

/**
 * @param {string} name
 * @param {{fs: string, js: string}[]} programs
 */
function write(name, programs) {
  /** @param {'fs' | 'js'} side */
  const files = (side) =>
    programs.map((program, index) => scratch(`${name}/${side}/${index}.${side}`, program[side]));
  return { folder: path.dirname(files('fs')[0]), scripts: files('js') };
}

const megabyte = write('1mb', [application(1, (bytes) => bytes >= 1e6)]);
const INPUTS = [
  { name: '1 MB', ...megabyte, rounds: 41 },
  { name: '1 MB, with source maps', ...megabyte, rounds: 41, maps: true },
  {
    name: '200 files of 300 lines',
    ...write(
      'many',
      Array.from({ length: 200 }, (_, seed) => application(seed, (_, lines) => lines >= 300)),
    ),
    rounds: 11,
  },
  { name: '10 lines', ...write('small', [tenLines]), rounds: 101 },
  { name: '10 MB', ...write('10mb', [application(1, (bytes) => bytes >= 1e7)]), rounds: 5 },
];

console.log(`${machine}\n`);
const results = INPUTS.map(({ name, folder, scripts, rounds, ...input }) => {
  const maps = 'maps' in input;
  const costs = compare(
    {
      asyncify: {
        command: [asyncify, folder, '-d', `${out}/asyncify`, ...(maps ? ['--source-map'] : [])],
      },
      esbuild: {
        command: [
          esbuild,
          ...scripts,
          '--target=es2016',
          `--outdir=${out}/esbuild`,
          ...(maps ? ['--sourcemap'] : []),
        ],
      },
      oxc: { command: [...peer, 'oxc', maps ? 'map' : 'plain', `${out}/oxc`, ...scripts] },
      // It takes seconds for each megabyte.
      ...(name !== '10 MB' && {
        swc: {
          command: [...peer, 'swc', maps ? 'map' : 'plain', `${out}/swc`, ...scripts],
          rounds: 3,
        },
      }),
    },
    rounds,
  );
  return { name, costs };
});

table(
  ['Input', 'Tool', 'CPU ms', 'Wall ms', 'Peak MiB', 'CPU ÷ ours', 'Wall ÷ ours', 'Memory ÷ ours'],
  results.flatMap(({ name, costs }) =>
    Object.entries(costs).map(([tool, cost], index) => [
      index ? '' : name,
      tool,
      ...[cost.cpu, cost.wall, cost.memory].map((value) => value.toFixed(value < 100 ? 1 : 0)),
      .../** @type {const} */ (['cpu', 'wall', 'memory']).map((key) =>
        index ? (cost[key] / costs.asyncify[key]).toFixed(2) : '',
      ),
    ]),
  ),
);
console.log(
  `10 MB costs ${(results[4].costs.asyncify.cpu / results[0].costs.asyncify.cpu).toFixed(1)} times as much as 1 MB.`,
);

const source = path.join(megabyte.folder, '0.fs');
const counted = spawnSync(
  'valgrind',
  [
    '--tool=callgrind',
    `--callgrind-out-file=${scratch('callgrind', '')}`,
    asyncify,
    source,
    '-o',
    `${out}/a.js`,
  ],
  { encoding: 'utf8' },
);
if (counted.status !== 0) throw counted.error ?? new Error(counted.stderr);
const instructions = Number(/refs:\s*([\d,]+)/.exec(counted.stderr)?.[1].replaceAll(',', ''));
console.log(
  `asyncify runs ${Math.round(instructions / fs.statSync(source).size)} instructions for each byte of the 1 MB input.`,
);

if (process.argv.includes('--chart')) {
  const bars = Object.entries(results[0].costs).map(
    ([tool, cost]) => /** @type {[string, number]} */ ([tool, cost.cpu]),
  );
  fs.writeFileSync(
    path.join(root, 'docs/compile-speed.svg'),
    chart('CPU time to compile a 1 MB application', bars),
  );
}
