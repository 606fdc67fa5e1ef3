// What the JavaScript twin needs beyond native `await`, written from the language reference.
import { closing, failed, host, nextWaiter, opening } from './world.mjs';

// Native `await` always yields, so the twin keeps the stack that callbacks would have. An entry is
// a call that is open, or else someone who goes on when the code above it has really suspended.
const stack = [];

function closeWhile(isDue) {
  while (stack.at(-1)?.call !== undefined && isDue(stack.at(-1))) closing(stack.pop().call);
}

function suspend() {
  closeWhile(() => true);
  stack.pop()?.goOn();
}

const untilSuspended = (start) =>
  new Promise((goOn) => {
    stack.push({ goOn });
    start(goOn);
  });

// `around(id, %)` as a statement, inside that many loops of its function.
function openCall(frame, loops, id) {
  opening(id);
  if (stack.filter((entry) => entry.frame === frame).length < 32)
    stack.push({ call: id, frame, loops });
  else closing(id);
}

const closeCalls = (frame, loops) =>
  closeWhile((entry) => entry.frame === frame && entry.loops >= loops);

async function waking(id) {
  const waiter = nextWaiter();
  if (waiter) await untilSuspended(waiter);
  return host.note(id, 1);
}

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

// Each item's `$k`, the item, its index, and its key in a `for`.
function* entries(source) {
  let index = 0;
  const counted = (value) => [String(index), value, index, index++];
  if (Array.isArray(source))
    for (const { length } = source; index < length;) yield counted(source[index]);
  else if (source instanceof Map)
    for (const [key, value] of source) yield [key, value, index++, key];
  else if (source?.[Symbol.iterator]) for (const value of source) yield counted(value);
  else for (const key of Object.keys(source ?? {})) yield [key, source[key], index++, key];
}

async function fanOut(source, limit, pass) {
  const [items, results, errors] = [entries(source), [], []];
  const reportHeld = () => failed(errors[0]);
  let running = 0;
  let wake;
  const start = (entry) => {
    running++;
    pass(...entry)
      .then(
        (value) => (results[entry[2]] = value),
        (error) => errors.push(error),
      )
      .then(() => {
        running--;
        (wake ?? suspend)();
      });
  };
  for (;;) {
    try {
      for (let next; !errors.length && running < limit && !(next = items.next()).done;) {
        await untilSuspended(() => start(next.value));
      }
      if (errors.length) items.return();
    } catch (error) {
      errors.push(error);
    }
    if (running === 0) break;
    if (errors.length) host.process.on('beforeExit', reportHeld);
    await new Promise((resolve) => {
      wake = resolve;
      suspend();
    });
    wake = undefined;
  }
  host.process.removeListener('beforeExit', reportHeld);
  if (errors.length) throw errors[0];
  return results;
}

// It pulls only when a pass may start, and closes the source at the first error.
async function fanOutStream(source, limit, pass) {
  const [iterator, results, errors] = [source[Symbol.asyncIterator](), [], []];
  const reportHeld = () => failed(errors[0]);
  let [running, requests, count, isOpen] = [0, 0, 0, true];
  let wake, pulled;
  const goOn = () => (wake ?? suspend)();
  const track = (request) => {
    requests++;
    request
      .then(
        (result) => (pulled = result),
        (error) => (pulled = { failure: [error] }),
      )
      .then(() => requests--)
      .then(goOn);
  };
  const start = (item, index) => {
    running++;
    pass(String(index), item, index)
      .then(
        (value) => (results[index] = value),
        (error) => errors.push(error),
      )
      .then(() => running--)
      .then(goOn);
  };
  for (;;) {
    while (isOpen && !errors.length && running < limit) {
      if (!requests && !pulled) await untilSuspended(() => track(iterator.next()));
      if (requests) break;
      const { failure = [], done, value } = pulled;
      pulled = undefined;
      errors.push(...failure);
      isOpen = !done && !failure.length;
      if (isOpen) await untilSuspended(() => start(value, count++));
    }
    if (errors.length && isOpen && !pulled?.done && !pulled?.failure) {
      isOpen = false;
      const isQueued = requests && source[Symbol.toStringTag] === 'AsyncGenerator';
      if (isQueued) track(iterator.return());
      else await untilSuspended(() => track(iterator.return()));
    }
    if (running + requests === 0) break;
    if (errors.length) host.process.on('beforeExit', reportHeld);
    await new Promise((resolve) => {
      wake = resolve;
      suspend();
    });
    wake = undefined;
  }
  host.process.removeListener('beforeExit', reportHeld);
  if (errors.length) throw errors[0];
  return results;
}

// The same iterable, where `around` sees each call of its iterator.
function intercepted(source, around) {
  const key = source[Symbol.asyncIterator] ? Symbol.asyncIterator : Symbol.iterator;
  const inner = source[key]();
  const methods = ['next', 'return', 'throw'].filter((name) => inner[name]);
  const outer = methods.map((name) => [name, (value) => around(inner[name](value))]);
  return { [key]: () => Object.fromEntries(outer) };
}

function suspending(promise) {
  suspend();
  return promise;
}

// A generator's open calls close when it hands an item over.
function closingCalls(frame, value) {
  closeCalls(frame, 0);
  return value;
}

function delegated(frame, source) {
  const handOver = (result) => (result.done ? result : closingCalls(frame, result));
  return intercepted(source, (result) => result.then?.(handOver) ?? handOver(result));
}

export const twin = {
  entries,
  fanOut: (source, ...rest) =>
    (source?.[Symbol.asyncIterator] ? fanOutStream : fanOut)(source, ...rest),
  closingCalls,
  delegated,
  suspending,
  suspendingItems: (source) => intercepted(source, suspending),
  openCall,
  closeCalls,
  waking,
  // A promise makes its awaiter suspend, even one that is settled.
  promiseOf: (promise) => promise.finally(suspend),
  call: async (callee, ...args) => (await valuesOf((done) => callee(...args, done)))[0],
  callFirst: async (...args) => (await valuesOf((done) => host.callbackFirst(done, ...args)))[0],
  callForAll: (callee, ...args) => valuesOf((done) => callee(...args, done)),
  returnOf: async (callee, ...args) => (await outcomeOf((done) => callee(...args, done))).returned,
  tick: () => outcomeOf(host.process.nextTick),
};
