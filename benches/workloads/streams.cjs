// The twin of `streams.fs`, with the engine's own forms.
const { promisify } = require('node:util');

/** @typedef {typeof import('./sources.cjs')} Sources */
/** @typedef {(sources: Sources, count: number) => Promise<number>} Workload */

/** @param {AsyncIterable<{id: number}>} rows */
async function sumOfIds(rows) {
  let sum = 0;
  for await (const row of rows) sum = (sum + row.id) | 0;
  return sum;
}

/** @param {AsyncIterable<number>} values */
async function sumOf(values) {
  let sum = 0;
  for await (const value of values) sum = (sum + value) | 0;
  return sum;
}

/** @type {(sources: Sources, count: number) => AsyncIterable<{id: number}>} */
async function* paged(sources, count) {
  const page = promisify(sources.page);
  for (let first = 0; first < count; first += 100) for (const row of await page(first)) yield row;
}

/** @type {(sources: Sources, count: number) => AsyncIterable<number>} */
async function* fetched(sources, count) {
  for (let id = 0; id < count; id++) yield await sources.promised(id);
}

/** @type {(count: number, factor: number) => Iterable<number>} */
function* multiples(count, factor) {
  for (let i = 0; i < count; i++) if (i % factor === 0) yield i;
}

/** @type {(depth: number) => Iterable<number>} */
function* leaves(depth) {
  if (depth === 0) return yield 1;
  yield* leaves(depth - 1);
  yield* leaves(depth - 1);
}

/** @type {Record<string, Workload>} */
module.exports = {
  objectStream: (sources, count) => sumOfIds(sources.rows(count)),
  pagedStream: (sources, count) => sumOfIds(sources.pagedRows(count)),
  pagingGenerator: (sources, count) => sumOfIds(paged(sources, count)),
  async waitingGenerator(sources, count) {
    const readers = Array.from({ length: 100 }, () => sumOf(fetched(sources, count / 100)));
    return (await Promise.all(readers))[0];
  },
  foreignIterator: (sources, count) => sumOf(sources.promisedIds(count)),
  overlapping: (sources, count) =>
    sumOf(sources.rows(count).map((row) => sources.promised(row.id), { concurrency: 8 })),
  async plainGenerator(sources, count) {
    let sum = 0;
    for (const i of multiples(count * 2, 2)) sum = (sum + i) | 0;
    return sum;
  },
  async shortGenerators(sources, count) {
    let sum = 0;
    for (let round = 0; round < count / 5; round++)
      for (const i of multiples(10, 2)) sum = (sum + i) | 0;
    return sum;
  },
  async delegation(sources, count) {
    let sum = 0;
    for (let round = 0; round < count / 32; round++) for (const leaf of leaves(5)) sum += leaf;
    return sum;
  },
};
