// With neo-async.
const { map, parallel, waterfall } = require('neo-async');
const fs = require('node:fs');
const { Transaction, statement, SLOTS } = require('./database.cjs');

/** @typedef {(error?: Error | null, value?: any) => void} Done */
/** @typedef {((previous: any, next: Done) => void)[]} Steps */

/** @type {(transaction: Transaction, done: Done) => Done} */
const ending = (transaction, done) => (error, value) =>
  error ? transaction.rollBack(() => done(error)) : done(null, value);

/** @type {(id: number, done: Done) => void} */
exports.checkout = (id, done) => {
  const transaction = new Transaction();
  let basket = 0;
  let order = 0;
  let payment = 0;
  /** @type {Steps} */
  const steps = [
    (next) => statement('baskets', { key: id }).run(transaction, next),
    (row, next) => statement('customers', { key: (basket = row.id) }).run(transaction, next),
    (customer, next) => {
      if (customer.id % 2 === 1) return next(null, customer);
      statement('customers', { key: id, isNew: true }).run(transaction, next);
    },
    (customer, next) => statement('orders', { key: customer.id, basket }).run(transaction, next),
    (row, next) =>
      statement('payments', { key: (order = row.id), amount: 12 }).run(transaction, next),
    (row, next) => {
      payment = row.id;
      statement('stock', { key: basket, change: -1 }).run(transaction, next);
    },
    (_, next) => statement('orders', { key: order, payment }).run(transaction, next),
    (_, next) => transaction.commit(next),
    (count, next) => next(null, count + payment),
  ];
  waterfall(steps, ending(transaction, done));
};

/** @type {(id: number, done: Done) => void} */
exports.booking = (id, done) => {
  const transaction = new Transaction();
  const end = ending(transaction, done);
  /** @type {(slot: number, next: Done) => void} */
  const book = (slot, next) =>
    statement('slots', { key: id + slot, owner: id }).run(transaction, next);
  /** @type {Done} */
  const commit = (error, rows) =>
    error ? end(error) : transaction.commit((error, count) => end(error, count + rows[24].id));
  map(SLOTS, book, commit);
};

/** @type {(folder: string, done: Done) => void} */
exports.walk = function walk(folder, done) {
  /** @type {(entry: fs.Dirent, done: Done) => void} */
  function sizeOf(entry, done) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) walk(path, done);
    else fs.readFile(path, (error, bytes) => done(error, bytes?.length));
  }
  /** @type {(error: any, sizes: any) => void} */
  const add = (error, /** @type {number[]} */ sizes) =>
    done(
      error,
      sizes.reduce((sum, size) => sum + size, 0),
    );
  fs.readdir(folder, { withFileTypes: true }, (error, entries) =>
    error ? done(error) : map(entries, sizeOf, add),
  );
};

/** @type {(id: number, template: string, done: Done) => void} */
exports.page = (id, template, done) => {
  /** @type {Steps} */
  const steps = [
    (next) => statement('sessions', { key: id }).run(null, next),
    (session, next) => {
      /** @type {((done: Done) => void)[]} */
      const lookups = [
        (done) => statement('users', { key: session.id }).run(null, done),
        (done) => fs.stat(template, done),
      ];
      parallel(lookups, next);
    },
    ([user, stats], next) =>
      statement('visits', { key: user.id }).run(null, (error, visit) =>
        error
          ? next(error)
          : next(null, JSON.stringify({ user, visit: visit.id, size: stats.size })),
      ),
  ];
  waterfall(steps, done);
};
