// The workloads with native async/await. The wrappers are written out: util.promisify is slower.
const service = require('../../benches/workloads/service.cjs');

/** @type {(value: number) => Promise<number>} */
const ask = (value) =>
  new Promise((resolve, reject) =>
    service.ask(value, (error, result) => (error ? reject(error) : resolve(result))),
  );
/** @type {(value: number) => Promise<number>} */
const now = (value) =>
  new Promise((resolve, reject) =>
    service.now(value, (error, result) => (error ? reject(error) : resolve(result))),
  );

/** @param {number} id */
exports.transaction = async (id) => {
  const user = await ask(id);
  const account = await ask(user + 1);
  let balance = await ask(account + 2);
  if (balance % 2 === 0) balance += await ask(balance);
  else balance -= await ask(1);
  try {
    const lock = await ask(account);
    const entry = await ask(lock + balance);
    balance += await ask(entry);
  } catch {
    balance = 0;
  }
  return await ask(balance);
};

/** @param {number} id */
exports.loop = async (id) => {
  let total = 0;
  for (let i = 0; i < 50; i++) total += await ask(id + i);
  return total;
};

/** @type {(n: number) => Promise<number>} */
const fibonacci = async (n) =>
  n < 2 ? await now(n) : (await fibonacci(n - 1)) + (await fibonacci(n - 2));

/** @param {number} id */
exports.recursion = async (id) => (await ask(id)) + (await fibonacci(7));

const OFFSETS = Array.from({ length: 25 }, (_, index) => index);

/** @param {number} id */
exports.fanOut = async (id) => {
  const answers = await Promise.all(OFFSETS.map((offset) => ask(id + offset)));
  return answers[0] + answers[24];
};
