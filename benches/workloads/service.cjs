// A service that costs almost nothing, so that the cost of waiting shows. It answers in batches.

/** @typedef {(error: Error | null, value: number) => void} Answer */

/** @type {any[]} Callbacks and values in turn. */
let pending = [];
/** @type {any[]} */
let spare = [];
let size = 0;

function flush() {
  const batch = pending,
    count = size;
  [pending, spare, size] = [spare, batch, 0];
  for (let at = 0; at < count; at += 2) {
    const callback = batch[at];
    batch[at] = null;
    callback(null, batch[at + 1]);
  }
}

/** @type {(value: number, callback: Answer) => void} */
exports.ask = (value, callback) => {
  if (size === 0) setImmediate(flush);
  pending[size++] = callback;
  pending[size++] = value & 0xffff;
};

/** @type {(value: number, callback: Answer) => void} */
exports.now = (value, callback) => callback(null, value);
