// The speed of generated code, beside three other ways to do the same work. Run `npm ci` first.
// An argument keeps only the workloads whose names match it.
import { transformFileSync } from '@swc/core';
import { machine, scratch, table } from './support/harness.mjs';
import { compiled, measure, workload } from './support/workloads.mjs';

const wanted = new RegExp(process.argv[2] ?? '');
const ours = compiled('dialect.fs');
const lowered = scratch(
  'swc.cjs',
  transformFileSync(workload('await.cjs'), { jsc: { target: 'es5' }, isModule: false }).code,
);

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
      'drive.cjs',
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
        'drive.cjs',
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
