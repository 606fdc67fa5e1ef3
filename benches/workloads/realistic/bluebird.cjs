// With Bluebird, whose coroutines are quicker than its chains.
const Bluebird = require('bluebird');
const fs = require('node:fs');
const { Statement, Transaction, statement, SLOTS } = require('./database.cjs');

/** @type {any} Its types know nothing of receivers or overloads. */
const { promisify, coroutine } = Bluebird;
const [run, commit, rollBack, readdir, readFile, stat] = [
  Statement.prototype.run,
  Transaction.prototype.commit,
  Transaction.prototype.rollBack,
  fs.readdir,
  fs.readFile,
  fs.stat,
].map((method) => promisify(method));

/** @typedef {Generator<unknown, any, any>} Steps */

/** @type {(id: number) => Steps} */
function* checkout(id) {
  const transaction = new Transaction();
  try {
    const basket = yield run.call(statement('baskets', { key: id }), transaction);
    let customer = yield run.call(statement('customers', { key: basket.id }), transaction);
    if (customer.id % 2 === 0)
      customer = yield run.call(statement('customers', { key: id, isNew: true }), transaction);
    const order = yield run.call(
      statement('orders', { key: customer.id, basket: basket.id }),
      transaction,
    );
    const payment = yield run.call(
      statement('payments', { key: order.id, amount: 12 }),
      transaction,
    );
    yield run.call(statement('stock', { key: basket.id, change: -1 }), transaction);
    yield run.call(statement('orders', { key: order.id, payment: payment.id }), transaction);
    return (yield commit.call(transaction)) + payment.id;
  } catch (error) {
    yield rollBack.call(transaction);
    throw error;
  }
}

/** @type {(id: number) => Steps} */
function* booking(id) {
  const transaction = new Transaction();
  try {
    const rows = yield Bluebird.all(
      SLOTS.map((slot) => run.call(statement('slots', { key: id + slot, owner: id }), transaction)),
    );
    return (yield commit.call(transaction)) + rows[24].id;
  } catch (error) {
    yield rollBack.call(transaction);
    throw error;
  }
}

/** @type {(folder: string) => Bluebird<number>} */
function walk(folder) {
  /** @param {fs.Dirent} entry */
  function sizeOf(entry) {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? walk(path) : readFile(path).get('length');
  }
  return Bluebird.map(readdir(folder, { withFileTypes: true }), sizeOf).then((sizes) =>
    sizes.reduce((sum, size) => sum + size, 0),
  );
}

/** @type {(id: number, template: string) => Steps} */
function* page(id, template) {
  const session = yield run.call(statement('sessions', { key: id }), null);
  const [user, stats] = yield Bluebird.all([
    run.call(statement('users', { key: session.id }), null),
    stat(template),
  ]);
  const visit = yield run.call(statement('visits', { key: user.id }), null);
  return JSON.stringify({ user, visit: visit.id, size: stats.size });
}

module.exports = {
  checkout: coroutine(checkout),
  booking: coroutine(booking),
  walk,
  page: coroutine(page),
};
