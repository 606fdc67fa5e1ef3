// Runs one workload in a fresh process, and prints its cost and a checksum as JSON.
// Arguments: the module, its style (`callback`, `promise`, `thenable` or `plain`), the workload, its
// width, the number of calls, and what each call is given if that is not its client's number.
const { addToChecksum, startMeasuring } = require('./cost.cjs');

const [file, style, name, widthText, callsText, argument] = process.argv.slice(2);
const [width, calls] = [widthText, callsText].map(Number);
const work = require(file)[name];
startMeasuring();

/** @param {number | string} given */
function callbackClient(given) {
  let left = calls / width;
  /** @type {(error: Error | null, value: number) => void} */
  const next = (error, value) => {
    if (error) throw error;
    addToChecksum(value);
    if (left-- > 0) work(given, next);
  };
  next(null, 0);
}

/** @param {number | string} given */
async function promiseClient(given) {
  for (let left = calls / width; left > 0; left--) addToChecksum(await work(given));
}

/**
 * A library's promise is not handed to the engine's `await`, which would slow it down.
 * @param {number | string} given
 */
function thenableClient(given) {
  let left = calls / width;
  /** @param {number} value */
  const next = (value) => {
    addToChecksum(value);
    if (left-- > 0) work(given).then(next);
  };
  next(0);
}

if (style === 'plain') {
  const numbers = Array.from({ length: width }, (_, index) => index);
  for (let left = calls; left > 0; left--) addToChecksum(work(numbers).at(-1));
} else {
  const client = { promise: promiseClient, thenable: thenableClient }[style] ?? callbackClient;
  for (let id = 0; id < width; id++) client(argument ?? id);
}
