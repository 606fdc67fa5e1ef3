// The speed of generated code, beside three other ways to do the same work. Run `npm ci` first.
// An argument keeps only the workloads whose names match it.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { transformFileSync } from '@swc/core';
import { asyncify, machine, median, root, scratch, table } from './support/harness.mjs';

/** @typedef {{cpu: number, memory: number, checksum: number}} Sample */

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const wanted = new RegExp(process.argv[2] ?? '');
/** @param {string} name */
const workload = (name) => path.join(root, 'benches/workloads', name);

const ours = scratch(
  'ours.cjs',
  execFileSync(asyncify, [workload('dialect.fs')], { encoding: 'utf8' }),
);
const lowered = scratch(
  'swc.cjs',
  transformFileSync(workload('await.cjs'), { jsc: { target: 'es5' }, isModule: false }).code,
);

/**
 * The median cost of each way, over alternating rounds.
 * @param {[file: string, style: string][]} ways
 * @param {(string | number)[]} args
 */
function measure(ways, ...args) {
  /** @type {Sample[][]} */
  const rounds = Array.from({ length: ROUNDS }, () =>
    ways.map((way) =>
      JSON.parse(
        execFileSync(process.execPath, [workload('drive.cjs'), ...way, ...args.map(String)], {
          encoding: 'utf8',
        }),
      ),
    ),
  );
  if (new Set(rounds.flat().map((sample) => sample.checksum)).size !== 1)
    throw new Error(`the results of ${args[0]} differ`);
  return ways.map((_, way) => ({
    cpu: median(rounds.map((round) => round[way].cpu)),
    memory: median(rounds.map((round) => round[way].memory)),
  }));
}

/** @param {{cpu: number, memory: number}} cost */
const shown = ({ cpu, memory }) => `${cpu.toFixed(0)} ms, ${memory.toFixed(0)} MiB`;

console.log(`${machine}\n`);
const CALLS = Object.entries({ transaction: 5e5, loop: 1e5, recursion: 5e4, fanOut: 1e5 }).filter(
  ([name]) => wanted.test(name),
);
for (const clients of CALLS.length ? [1000, 10000] : []) {
  let product = 1;
  const rows = CALLS.map(([name, calls]) => {
    const costs = measure(
      [
        [ours, 'callback'],
        [workload('await.cjs'), 'promise'],
        [workload('callbacks.cjs'), 'callback'],
        [lowered, 'promise'],
      ],
      name,
      clients,
      calls,
    );
    product *= costs[1].cpu / costs[0].cpu;
    return [name, ...costs.map(shown), `${(costs[1].cpu / costs[0].cpu).toFixed(1)}x`];
  });
  rows.push(['geometric mean', '', '', '', '', `${(product ** (1 / CALLS.length)).toFixed(1)}x`]);
  table(
    [
      `${clients} clients`,
      'asyncify',
      'Native `await`',
      'Bare callbacks',
      'swc, ES5',
      '`await` ÷ asyncify',
    ],
    rows,
  );
}

const pipelines = ['map', 'filter', 'chain'].filter((name) => wanted.test(name));
table(
  ['Pipeline', 'Items', 'asyncify', 'Plain `for`', 'asyncify ÷ plain'],
  pipelines.flatMap((name) =>
    [10, 10000].map((items) => {
      const costs = measure(
        [
          [ours, 'plain'],
          [workload('callbacks.cjs'), 'plain'],
        ],
        name,
        items,
        1e8 / items,
      );
      return [
        name,
        String(items),
        ...costs.map(shown),
        `${(costs[0].cpu / costs[1].cpu).toFixed(2)}x`,
      ];
    }),
  ),
);
