// What a program can call, and the log of what it did. Callees that answer later go through one
// queue, an event to each turn of Node's loop, so both versions see the same order of events.

let world;

// A timer this long does not fire.
const NEVER = 1e6;

const show = (value) =>
  value instanceof Error ? value.name : Object.is(value, -0) ? '-0' : String(value);
function log(...words) {
  const line = words.map(show).join(' ');
  world.log.push(line);
  world.onEffect?.(line);
}
const digest = (value) =>
  [...(JSON.stringify(value) ?? '')].reduce(
    (sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 97,
    0,
  );

function schedule(delay, run) {
  const time = world.time + delay;
  const event = { time, run };
  world.events.splice(world.events.findLastIndex((other) => other.time <= time) + 1, 0, event);
  return event;
}

const tool = (stamp) => ({
  stamp,
  use(...values) {
    log('use', stamp, this.stamp, ...values);
    return stamp % 3;
  },
  toString: () => `${stamp}/${host.state.n}`,
});

// Changes everything that a caller may already have read.
function disturb(id) {
  const { state } = host;
  state.n = (id + world.log.length) % 4;
  state.tool.use = state.tools[0].use = tool(-id).use;
  state.tool = tool(id);
  state.tools = [tool(id + 1), tool(id + 2)];
  state.pick = () => (value) => host.note(-id, value);
  state.Box = function (a, b) {
    this.total = digest([id, a, b]);
  };
  state.list[1] = id;
  if (state.list.length < 3) state.list.push(id);
  else state.list = [id, 0];
  world.cells.push((state.cells = {}));
}

const callee = (name, behave) => (id, value, done) => {
  log(name, id, value);
  disturb(id);
  behave(id, value, done);
};
const after = (delay, id, run) =>
  schedule(delay, () => {
    log('event', id);
    disturb(id + 1);
    run();
  });

// An error is in flight from its throw until a `catch` or the host has it. A `finally` takes it,
// and puts it back unless it leaves by a jump or a throw of its own.
function raised(error) {
  world.isInFlight = true;
  return error;
}
function caught(error) {
  // The engine words its own errors differently.
  if (error instanceof TypeError) error.message = '';
  world.isInFlight = false;
  world.catches++;
}

// Calls back, and again with whatever that throws, as much real code does.
function answerAndCatch(id, value, done) {
  try {
    done(null, value);
  } catch (error) {
    done(id % 2 ? error : new Error('wrapped'));
  }
}

export const opening = (id) => log('open', id);
export function closing(id) {
  log('close', id);
  disturb(id + 2);
}
export const timersLeft = () => world.events.some((event) => event.isTimer);
export const nextWaiter = () => world.waiters.shift();

export const host = {
  state: {},
  process: {
    nextTick: (run) => schedule(0, run),
    on: (_, listener) => world.beforeExit.add(listener),
    removeListener: (_, listener) => world.beforeExit.delete(listener),
  },
  setTimeout: (run, delay) => Object.assign(schedule(delay, run), { isTimer: true }),
  clearTimeout(timer) {
    world.events = world.events.filter((event) => event !== timer);
  },
  raised,
  caught,
  enteringFinally() {
    const taken = { isInFlight: world.isInFlight, catches: world.catches };
    world.isInFlight = false;
    return taken;
  },
  leavingFinally(taken) {
    world.isInFlight ||= taken.isInFlight && taken.catches === world.catches;
  },
  digest,
  shownResult: ({ value, done = false }) => `${show(value)} ${done}`,
  note(id, value) {
    log('note', id, value);
    return value;
  },
  risky(id, value) {
    if ((id + world.log.length) % 3 === 0) throw raised(value);
    return value;
  },
  clamp: (value, least) => least + (digest(value) % 2),
  again(id, value) {
    log('again', id, value);
    world.passes[id] = (world.passes[id] ?? 0) + 1;
    // Generators that take turns share this count, and one could miss every third.
    return world.passes[id] % 3 !== 0 && world.passes[id] < 100;
  },
  keep: (closure) => void world.kept.push(closure),
  maybe(id, value) {
    log('maybe', id, value);
    return [null, undefined, { ...tool(id), inner: tool(id + 1) }, tool(id)][
      (id + world.log.length) % 4
    ];
  },
  // An object and an iterable, which logs what is read of it and written to it.
  watched: (id) => ({
    get x() {
      log('get', id);
      return host.state.n || undefined;
    },
    set x(value) {
      log('set', id, value);
    },
    y: id,
    *[Symbol.iterator]() {
      try {
        yield host.note(id, undefined);
        yield host.note(id, undefined);
      } finally {
        log('close', id);
      }
    },
  }),
  mapOf: (value) =>
    new Map([
      ['m', value],
      [5, 1],
    ]),
  lazy(id) {
    let count = 0;
    const iterator = {
      next() {
        log('next', id);
        if (id % 11 === 0 && count === 1) throw raised(`next ${id}`);
        return { done: count === 3, value: count++ };
      },
      return() {
        log('close', id);
        if (id % 7 === 0) throw raised(`close ${id}`);
        return { done: true };
      },
    };
    return { [Symbol.iterator]: () => iterator };
  },
  // An async iterable of JavaScript's own kind.
  flowing(id) {
    let count = 0;
    const answer = (method, fails, result) => {
      log('flow', method, id);
      return new Promise((resolve, reject) =>
        after(1, id, () => (fails ? reject(raised(`flow ${id}`)) : resolve(result))),
      );
    };
    const iterator = {
      next: () =>
        answer('next', id % 11 === 0 && count === 1, { done: count === 3, value: count++ }),
      return: (value) => answer('return', id % 7 === 0, { done: true, value }),
    };
    return { [Symbol.asyncIterator]: () => iterator };
  },
  now: callee('now', (id, value, done) => done(null, value)),
  soon: callee('soon', (id, value, done) => after(0, id, () => done(null, value))),
  later: callee('later', (id, value, done) =>
    after(1 + (id % 3), id, () => done(undefined, value)),
  ),
  failsNow: callee('failsNow', (id, value, done) => done(raised(`error ${id}`))),
  failsLater: callee('failsLater', (id, value, done) =>
    after(1, id, () => done(raised(`error ${id}`), value)),
  ),
  throws: callee('throws', (id) => {
    throw raised(`thrown ${id}`);
  }),
  twice: callee('twice', (id, value, done) => {
    after(0, id, () => done(null, 'third'));
    done(null, value);
    done('second');
  }),
  twiceLater: callee('twiceLater', (id, value, done) => {
    after(0, id, () => done(null, value));
    after(1, id, () => done('second'));
  }),
  busy: callee('busy', (id, value, done) => {
    done(null, value);
    disturb(id + 5);
    log('returning', id);
  }),
  answersThenThrows: callee('answersThenThrows', (id, value, done) => {
    done(id % 2 ? null : 'replaced', value);
    throw raised(`thrown ${id}`);
  }),
  catches: callee('catches', answerAndCatch),
  catchesLater: callee('catchesLater', (id, value, done) =>
    after(1, id, () => answerAndCatch(id, value, done)),
  ),
  catchesInPromise: callee('catchesInPromise', (id, value, done) =>
    after(1, id, () => {
      Promise.resolve(value)
        .then((result) => done(null, result))
        .catch(done);
    }),
  ),
  never: callee('never', () => {}),
  // Waits for `wake`, or failing that for some time.
  blocks: callee('blocks', (id, value, done) => {
    const waiter = () => done(null, value);
    world.waiters.push(waiter);
    after(4, id, () => {
      const place = world.waiters.indexOf(waiter);
      if (place >= 0) world.waiters.splice(place, 1)[0]();
    });
  }),
  wake(id) {
    nextWaiter()?.();
    return host.note(id, 1);
  },
  around(id, body) {
    opening(id);
    try {
      body();
    } catch (error) {
      if (id % 2) throw error;
      body(error);
    } finally {
      closing(id);
    }
  },
  meddle: (id, change, done) => after(1, id, () => done(null, host.note(id, attempt(change)))),
  callbackFirst: (done, id, value) => host[id % 2 ? 'now' : 'later'](id, value, done),
  two: (id, value, done) => host[id % 2 ? 'now' : 'later'](id, value, () => done(null, value, id)),
  signals: (id, value, done) =>
    host[id % 2 ? 'now' : 'later'](id, value, () => done('not an error')),
  gives(id, value, done) {
    host.later(id, value, () => done('not an error'));
    return id;
  },
  promised: (id, value) =>
    new Promise((resolve, reject) =>
      host.later(id, value, () => (id % 9 ? resolve(value) : reject(raised(value)))),
    ),
};

function attempt(closure) {
  const { isInFlight } = world;
  try {
    return closure();
  } catch (error) {
    world.isInFlight = isInFlight;
    return show(error);
  }
}

// A falsy error reaches JavaScript wrapped. The host may see one error twice, after a repeated
// call.
export function failed(error) {
  caught();
  world.errors.add(show(error?.code === 'ERR_FALSY_VALUE_REJECTION' ? error.reason : error));
}
export const returned = (value) => void world.results.push(show(value));

async function runEvents() {
  while (world.events[0]?.time < NEVER) {
    const event = world.events.shift();
    world.time = event.time;
    try {
      event.run();
    } catch (error) {
      failed(error);
    }
    await new Promise(setImmediate);
  }
}

// Runs `start` and every event that follows. Gives the log, and whether an error was lost.
export async function observe(start, onEffect) {
  world = { onEffect, log: [], events: [], kept: [], cells: [], passes: {}, waiters: [], time: 0 };
  Object.assign(world, {
    beforeExit: new Set(),
    errors: new Set(),
    results: [],
    isInFlight: false,
    catches: 0,
  });
  Object.assign(host.state, { tool: tool(0), tools: [tool(0)], list: [] });
  disturb(0);
  schedule(0, start);
  await runEvents();
  [...world.beforeExit].forEach((listener) => listener());
  await runEvents();
  world.onEffect = undefined;
  world.kept.forEach((closure) => log('kept', attempt(closure)));
  const outcome = [`threw ${[...world.errors]}`, `returned ${world.results}`];
  return {
    effects: [...world.log, JSON.stringify(world.cells), ...outcome],
    hasLostError: world.isInFlight,
    uncaught: [...world.errors],
  };
}
