// The queues of the embedded engine's event loop.

/** @typedef {{due: number, id: number, run: () => void}} Timer */

/** @type {(() => void)[]} */
let ticks = [];
/** @type {Timer[]} The next to run is last. */
const timers = [];
/** @type {Set<number>} */
const liveTimers = new Set();
let lastTimerId = 0;
/** The time at which the current turn began, so that timers set in one turn keep their order. */
let turnStart = Date.now();

/** @param {Timer} timer */
function schedule(timer) {
  let [low, high] = [0, timers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timers[middle].due > timer.due) low = middle + 1;
    else high = middle;
  }
  timers.splice(low, 0, timer);
}

/**
 * @param {Function} callback
 * @param {number} delay
 * @param {unknown[]} values
 * @param {boolean} repeats
 */
function addTimer(callback, delay, values, repeats) {
  if (typeof callback !== 'function') throw new TypeError('a timer needs a function');
  const id = ++lastTimerId;
  const run = () => {
    if (repeats) schedule({ due: turnStart + delay, id, run });
    else liveTimers.delete(id);
    callback(...values);
  };
  liveTimers.add(id);
  schedule({ due: turnStart + delay, id, run });
  return id;
}

/** The next timer that has not been cleared. */
function nextTimer() {
  while (timers.length && !liveTimers.has(timers[timers.length - 1].id)) timers.pop();
  return timers.at(-1);
}

/**
 * As on Node, a delay that is out of range is 1.
 * @param {any} delay
 */
const delayOf = (delay) => (delay >= 1 && delay <= 0x7fffffff ? Number(delay) : 1);

/** @param {number} id */
const clearTimer = (id) => void liveTimers.delete(id);

/** @type {Record<string, (first: any, ...rest: any[]) => unknown>} */
const timerFunctions = {
  setTimeout: (callback, delay, ...values) => addTimer(callback, delayOf(delay), values, false),
  setInterval: (callback, delay, ...values) => addTimer(callback, delayOf(delay), values, true),
  setImmediate: (callback, ...values) => addTimer(callback, 0, values, false),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  clearImmediate: clearTimer,
};
