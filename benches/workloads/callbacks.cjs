// The workloads as bare callbacks with no guards, and as plain loops: the floor.
const { ask, now } = require('./service.cjs');

/** @typedef {(id: number, done: (error: Error | null, value?: any) => void) => void} Workload */

/** @type {Workload} */
exports.transaction = (id, done) => {
  let account = 0,
    balance = 0;
  ask(id, (error, user) => {
    if (error) return done(error);
    ask(user + 1, (error, result) => {
      if (error) return done(error);
      account = result;
      ask(account + 2, (error, result) => {
        if (error) return done(error);
        balance = result;
        const isEven = balance % 2 === 0;
        ask(isEven ? balance : 1, (error, change) => {
          if (error) return done(error);
          balance += isEven ? change : -change;
          post();
        });
      });
    });
  });
  function post() {
    ask(account, (error, lock) => {
      if (error) return ask(0, done);
      ask(lock + balance, (error, entry) => {
        if (error) return ask(0, done);
        ask(entry, (error, change) => ask(error ? 0 : balance + change, done));
      });
    });
  }
};

/** @type {Workload} */
exports.loop = (id, done) => {
  let total = 0,
    i = 0;
  ask(id, function next(error, value) {
    if (error) return done(error);
    total += value;
    if (++i < 50) ask(id + i, next);
    else done(null, total);
  });
};

/** @type {Workload} */
function fibonacci(n, done) {
  if (n < 2) return now(n, done);
  fibonacci(n - 1, (error, a) =>
    error ? done(error) : fibonacci(n - 2, (error, b) => (error ? done(error) : done(null, a + b))),
  );
}

/** @type {Workload} */
exports.recursion = (id, done) => {
  ask(id, (error, a) =>
    error ? done(error) : fibonacci(7, (error, b) => (error ? done(error) : done(null, a + b))),
  );
};

/** @type {Workload} */
exports.fanOut = (id, done) => {
  const answers = new Array(25);
  let left = 25;
  for (let offset = 0; offset < 25; offset++) {
    ask(id + offset, (error, value) => {
      if (error) return done(error);
      answers[offset] = value;
      if (--left === 0) done(null, answers[0] + answers[24]);
    });
  }
};

/** @param {number[]} numbers */
exports.map = (numbers) => {
  const result = [];
  for (let i = 0; i < numbers.length; i++) result.push(numbers[i] * 2);
  return result;
};

/** @param {number[]} numbers */
exports.filter = (numbers) => {
  const result = [];
  for (let i = 0; i < numbers.length; i++) if (numbers[i] % 3 === 0) result.push(numbers[i]);
  return result;
};

/** @param {number[]} numbers */
exports.chain = (numbers) => {
  const result = [];
  for (let i = 0; i < numbers.length; i++) if (numbers[i] % 3 === 0) result.push(numbers[i] * 2);
  return result;
};
