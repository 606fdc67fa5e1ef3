// What the stream workloads read. Run as a script, this runs one of them and prints its cost as JSON.
// Arguments: the module, the workload, and the number of items.
const { Readable } = require('node:stream');
const { ask: get } = require('./service.cjs');

/** @param {number} first */
function rowsFrom(first) {
  const rows = [];
  for (let id = first; id < first + 100; id++) rows.push({ id });
  return rows;
}

const sources = {
  get,
  /** @type {(id: number) => Promise<number>} */
  promised: (id) =>
    new Promise((resolve, reject) =>
      get(id, (error, value) => (error ? reject(error) : resolve(value))),
    ),
  /** @type {(first: number, done: (error: null, rows: {id: number}[]) => void) => void} */
  page: (first, done) => void setImmediate(done, null, rowsFrom(first)),

  /** @param {number} count It has each row as soon as it is asked. */
  rows(count) {
    let id = 0;
    return new Readable({
      objectMode: true,
      read() {
        this.push(id < count ? { id: id++ } : null);
      },
    });
  },

  /** @param {number} count It gets its rows later, a hundred at a time. */
  pagedRows(count) {
    let first = 0;
    return new Readable({
      objectMode: true,
      read() {
        if (first >= count) return void this.push(null);
        sources.page(first, (_, rows) => rows.forEach((row) => this.push(row)));
        first += 100;
      },
    });
  },

  /** @param {number} count */
  async *promisedIds(count) {
    for (let id = 0; id < count; id++) yield id;
  },
};
module.exports = sources;

async function main() {
  const [file, name, count] = process.argv.slice(2);
  const work = require(file)[name];
  const before = process.cpuUsage();
  const checksum = await work(sources, Number(count));
  const { user, system } = process.cpuUsage(before);
  const memory = process.resourceUsage().maxRSS / 1024;
  console.log(JSON.stringify({ cpu: (user + system) / 1e3, memory, checksum }));
}

if (require.main === module) main();
