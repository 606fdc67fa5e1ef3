// Streams and generators, beside the engine's own forms. An argument keeps only the workloads whose
// names match it.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { asyncify, machine, median, root, scratch, table } from './support/harness.mjs';

/** @typedef {{cpu: number, memory: number, checksum: number}} Sample */

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const wanted = new RegExp(process.argv[2] ?? '');
const ITEMS = {
  objectStream: 3e6,
  pagedStream: 3e6,
  pagingGenerator: 3e6,
  waitingGenerator: 3e6,
  foreignIterator: 3e6,
  overlapping: 1e6,
  plainGenerator: 3e7,
  shortGenerators: 1e7,
  delegation: 16e5,
};

/** @param {string} name */
const workload = (name) => path.join(root, 'benches/workloads', name);
const code = execFileSync(asyncify, [workload('streams.fs')], { encoding: 'utf8' });
const ours = scratch('streams.cjs', code);

/**
 * @param {string} file
 * @param {string} name
 * @param {number} items
 * @returns {Sample}
 */
function run(file, name, items) {
  const command = [workload('sources.cjs'), file, name, String(items)];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
}

/** @param {[name: string, items: number]} entry */
function compared([name, items]) {
  const files = [ours, workload('streams.cjs')];
  const rounds = Array.from({ length: ROUNDS }, () => files.map((file) => run(file, name, items)));
  if (rounds.some(([a, b]) => a.checksum !== b.checksum)) throw new Error(`${name} differs`);
  const [own, native] = files.map((_, way) => median(rounds.map((round) => round[way].cpu)));
  const perItem = [own, native].map((cpu) => ((cpu * 1e6) / items).toFixed(0));
  return [name, ...perItem, `${(native / own).toFixed(2)}x`];
}

console.log(`${machine}\n`);
table(
  ['Workload', 'asyncify, ns an item', 'Native, ns an item', 'Native ÷ asyncify'],
  Object.entries(ITEMS)
    .filter(([name]) => wanted.test(name))
    .map(compared),
);
if (wanted.test('memory')) {
  /** @param {number} items */
  const peak = (items) => [String(items), run(ours, 'overlapping', items).memory.toFixed(0)];
  table(['Items through `\\|&`', 'Peak MiB'], [1e5, 1e6, 1e7].map(peak));
}
