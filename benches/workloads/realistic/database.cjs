// A database in memory. Each statement makes a few objects, and answers on the next tick.

/** @typedef {{id: number, table: string, values: Record<string, any>}} Row */
/** @typedef {(error: Error | null, row: Row) => void} Answer */

class Statement {
  /**
   * @param {string} table
   * @param {Record<string, any>} values
   */
  constructor(table, values) {
    this.table = table;
    this.values = values;
  }

  /**
   * @param {Transaction | null} transaction
   * @param {Answer} callback
   */
  run(transaction, callback) {
    const row = { id: (this.values.key + 1) & 0xffff, table: this.table, values: this.values };
    if (transaction) transaction.statements++;
    process.nextTick(callback, null, row);
  }
}

class Transaction {
  statements = 0;

  /** @param {(error: Error | null, statements: number) => void} callback */
  commit(callback) {
    process.nextTick(callback, null, this.statements);
  }

  /** @param {(error: Error | null, statements: number) => void} callback */
  rollBack(callback) {
    process.nextTick(callback, null, 0);
  }
}

/** @type {(table: string, values: Record<string, any>) => Statement} */
const statement = (table, values) => new Statement(table, values);

const SLOTS = Array.from({ length: 25 }, (_, index) => index);

module.exports = { Statement, Transaction, statement, SLOTS };
