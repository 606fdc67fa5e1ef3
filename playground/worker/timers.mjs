// Timers that know when none is left, which is when the program has finished.

const native = { setTimeout, setInterval, clearTimeout };
/** @type {Set<unknown>} */
const pending = new Set();
let hasFinished = false;

/** Promise jobs run first, and so does the report of a rejection that nothing handles. */
function checkSoon() {
  const DELAY = 5;
  native.setTimeout.call(self, check, DELAY);
}

function check() {
  if (pending.size > 0 || hasFinished) return;
  hasFinished = true;
  postMessage({ kind: 'finished' });
}

/**
 * @param {Function} start
 * @param {boolean} repeats
 * @returns {(callback: Function, delay?: number, ...values: unknown[]) => unknown}
 */
const counting =
  (start, repeats) =>
  (callback, delay, ...values) => {
    function ring() {
      if (!repeats) clear(timer);
      callback(...values);
    }
    const timer = start.call(self, ring, delay);
    pending.add(timer);
    return timer;
  };

/** @param {any} timer */
function clear(timer) {
  native.clearTimeout.call(self, timer);
  if (pending.delete(timer) && pending.size === 0) checkSoon();
}

const setOnce = counting(native.setTimeout, false);

export const timers = {
  setTimeout: setOnce,
  setInterval: counting(native.setInterval, true),
  /** @type {(callback: Function, ...values: unknown[]) => unknown} */
  setImmediate: (callback, ...values) => setOnce(callback, 0, ...values),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};

checkSoon();
