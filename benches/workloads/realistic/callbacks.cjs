// As callbacks by hand, with no guards.
const fs = require('node:fs');
const { Transaction, statement, SLOTS } = require('./database.cjs');

/** @typedef {(error: Error | null, value?: any) => void} Done */

/** @type {(id: number, done: Done) => void} */
exports.checkout = (id, done) => {
  const transaction = new Transaction();
  /** @param {Error} error */
  const fail = (error) => transaction.rollBack(() => done(error));
  statement('baskets', { key: id }).run(transaction, (error, basket) => {
    if (error) return fail(error);
    statement('customers', { key: basket.id }).run(transaction, (error, customer) => {
      if (error || customer.id % 2 === 1) return order(error, customer);
      statement('customers', { key: id, isNew: true }).run(transaction, order);
    });

    /** @type {import('./database.cjs').Answer} */
    function order(error, customer) {
      if (error) return fail(error);
      statement('orders', { key: customer.id, basket: basket.id }).run(
        transaction,
        (error, order) => {
          if (error) return fail(error);
          statement('payments', { key: order.id, amount: 12 }).run(
            transaction,
            (error, payment) => {
              if (error) return fail(error);
              statement('stock', { key: basket.id, change: -1 }).run(transaction, (error) => {
                if (error) return fail(error);
                statement('orders', { key: order.id, payment: payment.id }).run(
                  transaction,
                  (error) => {
                    if (error) return fail(error);
                    transaction.commit((error, count) =>
                      error ? fail(error) : done(null, count + payment.id),
                    );
                  },
                );
              });
            },
          );
        },
      );
    }
  });
};

/**
 * The loop that each program of this kind has. It keeps the order of the results.
 * @template T
 * @param {T[]} items
 * @param {(item: T, done: Done) => void} work
 * @param {Done} done
 */
function sideBySide(items, work, done) {
  const results = new Array(items.length);
  let left = items.length;
  if (left === 0) return done(null, results);
  for (let index = 0; index < items.length; index++) {
    work(items[index], (error, result) => {
      results[index] = result;
      if (left > 0 && error) left = 1;
      if (--left === 0) done(error, results);
    });
  }
}

/** @type {(id: number, done: Done) => void} */
exports.booking = (id, done) => {
  const transaction = new Transaction();
  /** @param {Error} error */
  const fail = (error) => transaction.rollBack(() => done(error));
  sideBySide(
    SLOTS,
    (slot, done) => statement('slots', { key: id + slot, owner: id }).run(transaction, done),
    (error, rows) => {
      if (error) return fail(error);
      transaction.commit((error, count) => (error ? fail(error) : done(null, count + rows[24].id)));
    },
  );
};

/** @type {(folder: string, done: Done) => void} */
exports.walk = function walk(folder, done) {
  /** @type {(entry: fs.Dirent, done: Done) => void} */
  function sizeOf(entry, done) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) walk(path, done);
    else fs.readFile(path, (error, bytes) => done(error, bytes?.length));
  }
  /** @type {(error: Error | null, sizes: number[]) => void} */
  const add = (error, sizes) =>
    done(
      error,
      sizes.reduce((sum, size) => sum + size, 0),
    );
  fs.readdir(folder, { withFileTypes: true }, (error, entries) =>
    error ? done(error) : sideBySide(entries, sizeOf, add),
  );
};

/** @type {(id: number, template: string, done: Done) => void} */
exports.page = (id, template, done) => {
  statement('sessions', { key: id }).run(null, (error, session) => {
    if (error) return done(error);
    /** @type {((done: Done) => void)[]} */
    const lookups = [
      (done) => statement('users', { key: session.id }).run(null, done),
      (done) => fs.stat(template, done),
    ];
    sideBySide(
      lookups,
      (lookup, done) => lookup(done),
      (error, [user, stats]) => {
        if (error) return done(error);
        statement('visits', { key: user.id }).run(null, (error, visit) =>
          error
            ? done(error)
            : done(null, JSON.stringify({ user, visit: visit.id, size: stats.size })),
        );
      },
    );
  });
};
