// The host of the embedded engine: its globals, its event loop, and the requests from Rust.

/**
 * @typedef {object} Primitives
 * @property {(code: string, file: string) => any} evaluate
 * @property {(isError: boolean, text: string) => void} write
 * @property {() => void} runJobs Runs promise jobs until none is left.
 * @property {(milliseconds: number) => void} sleep
 * @property {() => boolean} isInterrupted
 * @property {(status: number) => never} exit
 * @property {Record<string, string>} environment
 * @property {string} folder The working one.
 */

/** @type {Map<object, unknown>} */
const unhandled = new Map();
/** What follows the report of an uncaught error. */
let afterFailure = () => {};

/** @type {(isError: boolean) => (text: unknown) => void} */
const writer = (isError) => (text) =>
  native.write(isError, String(text).replace(/\p{Surrogate}/gu, '�'));
const [writeOut, writeError] = [writer(false), writer(true)];
/** @type {(write: (text: string) => void) => (...values: unknown[]) => void} */
const logger =
  (write) =>
  (...values) =>
    write(formatLine(values));

const hostProcess = {
  argv: ['asyncify'],
  env: native.environment,
  exitCode: 0,
  stdout: { write: writeOut },
  stderr: { write: writeError },
  exit: (/** @type {number | undefined} */ status) =>
    native.exit(Number(status ?? hostProcess.exitCode) | 0),
  nextTick: (/** @type {Function} */ callback, /** @type {unknown[]} */ ...values) =>
    void ticks.push(() => callback(...values)),
};

/** @param {() => void} work */
function attempt(work) {
  try {
    work();
  } catch (error) {
    failUncaught(error);
  }
}

/** @param {unknown} error */
function failUncaught(error) {
  writeError(describeFailure(error, inspectValue));
  afterFailure();
}

/** As on Node: every tick, then every promise job, until neither is left. */
function drainQueues() {
  do {
    while (ticks.length) {
      const batch = ticks;
      ticks = [];
      batch.forEach(attempt);
    }
    attempt(native.runJobs);
  } while (ticks.length);
  const reasons = [...unhandled.values()];
  unhandled.clear();
  reasons.forEach(failUncaught);
}

/** @param {() => unknown} isWanted Whether to go on to the next timer. */
function runLoop(isWanted) {
  const LONGEST_SLEEP = 20;
  for (;;) {
    drainQueues();
    const timer = nextTimer();
    if (!timer || !isWanted() || native.isInterrupted()) return;
    const wait = timer.due - (turnStart = Date.now());
    if (wait > 0) {
      native.sleep(Math.min(wait, LONGEST_SLEEP));
    } else {
      timers.pop();
      attempt(timer.run);
    }
  }
}

/** @type {PromptHost} */
const embeddedHost = {
  inspect: inspectValue,
  print: writeOut,
  exit: native.exit,
  reply() {},
  execute(script, own) {
    turnStart = Date.now();
    loadModule(script, own);
  },
};

/**
 * @param {Script[]} program Its main file comes first.
 * @param {string[]} words
 */
function runToEnd(program, words) {
  const [script] = program;
  afterFailure = () => native.exit(1);
  hostProcess.argv.push(script.file, ...words);
  program.forEach(register);
  attempt(() => embeddedHost.execute(script, {}));
  runLoop(() => true);
  // In place of Node's `beforeExit`, for the errors that side-by-side waits still hold.
  Reflect.get(globalThis, Symbol.for('asyncify.1'))?.held?.report();
  drainQueues();
  const stall = describeStall();
  writeError(stall);
  return Number(hostProcess.exitCode) | 0 || (stall ? STILL_WAITING : 0);
}

/**
 * Gives the exit status if the engine is done.
 * @param {string} json
 */
function serve(json) {
  const request = JSON.parse(json);
  if (request.main) return runToEnd(request.scripts, request.arguments);
  afterFailure = () => failRequest(embeddedHost);
  noteEnding(request);
  attempt(() => servePromptRequest(request, embeddedHost));
  runLoop(() => currentRequest || request.finish);
  if (currentRequest && !native.isInterrupted()) {
    writeError(NEVER_RESUMES);
    hasFailed = true;
  }
  return request.finish ? Number(hostProcess.exitCode) | 0 || Number(hasFailed) : undefined;
}

mapStackTraces('<asyncify>');
Object.assign(globalThis, timerFunctions, {
  global: globalThis,
  process: hostProcess,
  console: {
    log: logger(writeOut),
    info: logger(writeOut),
    debug: logger(writeOut),
    warn: logger(writeError),
    error: logger(writeError),
  },
  queueMicrotask: (/** @type {() => void} */ callback) =>
    void Promise.resolve().then(() => attempt(callback)),
});
Object.defineProperties(globalThis, {
  $serve: { value: serve },
  $noteRejection: {
    /** @type {(promise: object, reason: unknown, isHandled: boolean) => unknown} */
    value: (promise, reason, isHandled) =>
      isHandled ? unhandled.delete(promise) : unhandled.set(promise, reason),
  },
});
