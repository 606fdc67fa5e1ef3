// With native async/await. The wrappers are written out: util.promisify is slower.
const fs = require('node:fs/promises');
const { Transaction, statement, SLOTS } = require('./database.cjs');

/** @type {(what: import('./database.cjs').Statement, within: Transaction | null) => Promise<import('./database.cjs').Row>} */
const run = (what, within) =>
  new Promise((resolve, reject) =>
    what.run(within, (error, row) => (error ? reject(error) : resolve(row))),
  );
/** @type {(transaction: Transaction) => Promise<number>} */
const commit = (transaction) =>
  new Promise((resolve, reject) =>
    transaction.commit((error, count) => (error ? reject(error) : resolve(count))),
  );
/** @type {(transaction: Transaction) => Promise<unknown>} */
const rollBack = (transaction) => new Promise((resolve) => transaction.rollBack(resolve));

/** @param {number} id */
exports.checkout = async (id) => {
  const transaction = new Transaction();
  try {
    const basket = await run(statement('baskets', { key: id }), transaction);
    let customer = await run(statement('customers', { key: basket.id }), transaction);
    if (customer.id % 2 === 0)
      customer = await run(statement('customers', { key: id, isNew: true }), transaction);
    const order = await run(
      statement('orders', { key: customer.id, basket: basket.id }),
      transaction,
    );
    const payment = await run(statement('payments', { key: order.id, amount: 12 }), transaction);
    await run(statement('stock', { key: basket.id, change: -1 }), transaction);
    await run(statement('orders', { key: order.id, payment: payment.id }), transaction);
    return (await commit(transaction)) + payment.id;
  } catch (error) {
    await rollBack(transaction);
    throw error;
  }
};

/** @param {number} id */
exports.booking = async (id) => {
  const transaction = new Transaction();
  try {
    const rows = await Promise.all(
      SLOTS.map((slot) => run(statement('slots', { key: id + slot, owner: id }), transaction)),
    );
    return (await commit(transaction)) + rows[24].id;
  } catch (error) {
    await rollBack(transaction);
    throw error;
  }
};

/** @type {(folder: string) => Promise<number>} */
exports.walk = async function walk(folder) {
  const entries = await fs.readdir(folder, { withFileTypes: true });
  const sizes = await Promise.all(
    entries.map(async (entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? walk(path) : (await fs.readFile(path)).length;
    }),
  );
  return sizes.reduce((sum, size) => sum + size, 0);
};

/** @type {(id: number, template: string) => Promise<string>} */
exports.page = async (id, template) => {
  const session = await run(statement('sessions', { key: id }), null);
  const [user, stats] = await Promise.all([
    run(statement('users', { key: session.id }), null),
    fs.stat(template),
  ]);
  const visit = await run(statement('visits', { key: user.id }), null);
  return JSON.stringify({ user, visit: visit.id, size: stats.size });
};
