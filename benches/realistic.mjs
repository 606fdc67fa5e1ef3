// Generated code on work like that of real programs, beside `await`, callbacks and two libraries.
// It measures the Node that runs it. An argument keeps only the workloads whose names match it.
import path from 'node:path';
import { machine, root, scratch, table } from './support/harness.mjs';
import { compiled, measure, workload } from './support/workloads.mjs';

const wanted = new RegExp(process.argv[2] ?? '');

/** 2,000 small files, in folders two deep. */
function writeTree() {
  for (let index = 0; index < 2000; index++)
    scratch(`tree/${index % 10}/${index % 200}/${index}.txt`, 'a line\n'.repeat(index % 100));
  return path.join(root, 'target/bench/tree');
}

/** @type {import('./support/workloads.mjs').Way[]} */
const ways = [
  [compiled('realistic/dialect.fs'), 'callback'],
  [workload('realistic/await.cjs'), 'promise'],
  [workload('realistic/bluebird.cjs'), 'thenable'],
  [workload('realistic/neo-async.cjs'), 'callback'],
  [workload('realistic/callbacks.cjs'), 'callback'],
];

/** @type {Record<string, [driver: string, clients: number, calls: number, argument?: string]>} */
const RUNS = {
  checkout: ['drive.cjs', 1000, 5e5],
  booking: ['drive.cjs', 1000, 1e5],
  walk: ['drive.cjs', 1, 10, writeTree()],
  page: ['serve.cjs', 100, 5e4],
};

const rows = Object.entries(RUNS)
  .filter(([name]) => wanted.test(name))
  .map(([name, [driver, clients, calls, argument = '']]) => {
    const given = argument ? [argument] : [];
    const [ours, ...others] = measure(driver, ways, name, clients, calls, ...given);
    const ratios = others.map(({ cpu }) => `${(cpu / ours.cpu).toFixed(2)}x`);
    return [name, `${ours.cpu.toFixed(0)} ms, ${ours.memory.toFixed(0)} MiB`, ...ratios];
  });

console.log(`${machine}\n`);
table(['Time ÷ ours', 'asyncify', 'Native `await`', 'Bluebird', 'neo-async', 'Callbacks'], rows);
