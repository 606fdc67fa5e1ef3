// Streams and generators, beside the engine's own forms. An argument keeps only the workloads whose
// names match it.
import { machine, table } from './support/harness.mjs';
import { compiled, measure, workload } from './support/workloads.mjs';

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

const ours = compiled('streams.fs');

/** @param {[name: string, items: number]} entry */
function compared([name, items]) {
  const costs = measure('sources.cjs', [[ours], [workload('streams.cjs')]], name, items);
  const [own, native] = costs.map(({ cpu }) => cpu);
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
  const peak = (items) => [
    String(items),
    measure('sources.cjs', [[ours]], 'overlapping', items)[0].memory.toFixed(0),
  ];
  table(['Items through `\\|&`', 'Peak MiB'], [1e5, 1e6, 1e7].map(peak));
}
