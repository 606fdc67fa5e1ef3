// What the JavaScript twin needs beyond native `await`, written from the language reference.
import { host } from './world.mjs';

// Native `await` always yields, so the twin says when a pass has really suspended: that is when
// the fan-out that started it may go on.
const starters = [];
const suspend = () => starters.pop()?.();

async function outcomeOf(start) {
  let outcome, wake;
  const returned = start((...values) => {
    outcome ??= values;
    wake?.();
  });
  if (!outcome) {
    await new Promise((resolve) => {
      wake = resolve;
      suspend();
    });
  }
  return { outcome, returned };
}

async function valuesOf(start) {
  const [error, ...values] = (await outcomeOf(start)).outcome;
  if (error) throw error;
  return values;
}

function* entries(source) {
  let index = 0;
  if (Array.isArray(source))
    for (const { length } = source; index < length; index++) yield [String(index), source[index], index];
  else if (source instanceof Map) for (const [key, value] of source) yield [key, value, index++];
  else if (source?.[Symbol.iterator]) for (const value of source) yield [String(index), value, index++];
  else for (const key of Object.keys(source ?? {})) yield [key, source[key], index++];
}

async function fanOut(source, limit, pass) {
  const [items, results, errors] = [entries(source), [], []];
  let running = 0,
    wake;
  const start = (entry) =>
    new Promise((goOn) => {
      running++;
      starters.push(goOn);
      pass(...entry)
        .then(
          (value) => (results[entry[2]] = value),
          (error) => errors.push(error),
        )
        .then(() => {
          running--;
          if (starters.at(-1) === goOn) suspend();
          else wake();
        });
    });
  for (;;) {
    try {
      for (let next; !errors.length && running < limit && !(next = items.next()).done;) await start(next.value);
      if (errors.length) items.return();
    } catch (error) {
      errors.push(error);
    }
    if (running === 0) break;
    await new Promise((resolve) => {
      wake = resolve;
      suspend();
    });
  }
  if (errors.length) throw errors[0];
  return results;
}

export const twin = {
  entries,
  fanOut,
  call: async (callee, ...args) => (await valuesOf((done) => callee(...args, done)))[0],
  callFirst: async (...args) => (await valuesOf((done) => host.callbackFirst(done, ...args)))[0],
  callForAll: (callee, ...args) => valuesOf((done) => callee(...args, done)),
  returnOf: async (callee, ...args) => (await outcomeOf((done) => callee(...args, done))).returned,
  tick: () => outcomeOf(host.process.nextTick),
  suspending(promise) {
    suspend();
    return promise;
  },
};
