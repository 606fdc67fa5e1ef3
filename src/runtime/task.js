// A task is one run of a function that waits. Its steps are the function's callbacks and sibling
// functions. The driver calls each step with the task as `this`, and with the value as both
// arguments: a `%%` callback reads the second, a `%x` callback or a handler the first.
//
// `state` is 0 while a step runs, 1 once it has made a callback, 2 when that has a value, 3 when
// it has an error, and 4 while suspended. A step that ends in state 0 has returned from the function.

/** @typedef {(this: any, first?: any, second?: any) => any} Step */
/** @typedef {(error: any, value?: any) => any} NodeCallback */

// How many finishing tasks are directly nested, and the callbacks put off because that got too deep.
/** @type {number | undefined} */
var $depth;
/** @type {(() => void)[] | undefined} */
var $deferred;

/**
 * @constructor
 * @param {NodeCallback | undefined} callback
 */
function $Task(callback) {
  this.callback = callback;
  this.state = 0;
  /** @type {any} */
  this.step = null;
  /** @type {any} */
  this.value = null;
  /** @type {Step | null} */
  this.handler = null;
}

// Stands for the callback of a function that has none: its errors are thrown.
function $host() {}

/**
 * @param {$Task} task
 * @param {Step} step
 * @returns {any}
 */
function $start(task, step) {
  task.step = step;
  if (task.callback !== undefined) return $drive(task, false, undefined, false);
  var promise = typeof Promise === 'function' ? $promise(task) : undefined;
  if (!promise) task.callback = $host;
  $drive(task, false, undefined, false);
  return promise;
}

/**
 * @param {$Task} task
 * @returns {Promise<any>}
 */
function $promise(task) {
  return new Promise(function (resolve, reject) {
    task.callback = function (error, value) {
      if (error) reject($unwrap(error));
      else resolve(value);
    };
  });
}

/**
 * @param {$Task} task
 * @param {Step} step
 * @returns {Step}
 */
function $wait(task, step) {
  task.state = 1;
  return (task.step = step);
}

/**
 * Each wait has a closure of its own, so one that is not `task.step` is a repeated call.
 * @param {$Task} task
 * @param {Step} step
 * @param {any} [error]
 * @param {any} [value]
 * @returns {void}
 */
function $resume(task, step, error, value) {
  if (task.step !== step) return;
  if (error) value = $unwrap(error);
  if (task.state === 4) {
    $drive(task, !!error, value, true);
  } else if (task.state === 1) {
    task.state = error ? 3 : 2;
    task.value = value;
  }
}

/**
 * @param {$Task} task
 * @param {Step} step
 * @returns {void}
 */
function $jump(task, step) {
  task.state = 2;
  task.step = step;
}

/**
 * A jump that a step returns, so that native `finally` blocks run, and may cancel it, first.
 * @constructor
 * @param {Step} step
 * @param {any} value
 */
function $Departure(step, value) {
  this.step = step;
  this.value = value;
}

/**
 * Runs steps until the task suspends or ends.
 * @param {$Task} task
 * @param {boolean} failed
 * @param {any} value
 * @param {boolean} resumed
 * @returns {any}
 */
function $drive(task, failed, value, resumed) {
  var depth = $depth;
  $depth = 0;
  for (;;) {
    task.state = 0;
    if (failed) {
      if (task.handler === null) break;
      task.step = task.handler;
      task.handler = null;
    }
    try {
      value = task.step(value, value);
    } catch (error) {
      failed = true;
      value = error;
      continue;
    }
    failed = task.state === 3;
    if (task.state === 1) {
      task.state = 4;
      $depth = depth;
      return;
    } else if (task.state !== 0) {
      value = task.value;
    } else if (value instanceof $Departure) {
      task.step = value.step;
      value = value.value;
    } else {
      break;
    }
  }
  $depth = depth;
  /** @type {any} */
  var callback = task.callback;
  if (callback === $host) {
    if (failed) throw value;
    return value;
  }
  if (resumed) $finish(callback, failed, value);
  else $report(callback, failed, value);
}

/**
 * @param {NodeCallback} callback
 * @param {boolean} failed
 * @param {any} value
 * @returns {void}
 */
function $report(callback, failed, value) {
  if (failed) callback($wrap(value));
  else callback(null, value);
}

/**
 * Reports, without letting a long chain of tasks that finish one another overflow the stack.
 * @param {NodeCallback} callback
 * @param {boolean} failed
 * @param {any} value
 * @returns {void}
 */
function $finish(callback, failed, value) {
  var depth = $depth || 0;
  // An engine without promises may have room for no more than 50 calls.
  if (depth >= 3 && (depth >= 100 || typeof Promise !== 'function')) {
    ($deferred = $deferred || []).push($report.bind(null, callback, failed, value));
    return;
  }
  $depth = depth + 1;
  try {
    $report(callback, failed, value);
  } finally {
    $depth = depth;
    if (depth === 0 && $deferred) $drain();
  }
}

/** @returns {void} */
function $drain() {
  $depth = 1;
  try {
    for (var next; $deferred && (next = $deferred.shift());) next();
    $deferred = undefined;
  } finally {
    $depth = 0;
    if ($deferred) $drain();
  }
}

/**
 * A callback cannot tell a falsy error from success, so one travels inside an `Error`.
 * @param {any} thrown
 * @returns {any}
 */
function $wrap(thrown) {
  if (thrown) return thrown;
  /** @type {any} */
  var error = new Error('A falsy value was thrown');
  error.code = 'ERR_FALSY_VALUE_REJECTION';
  error.reason = thrown;
  return error;
}

/**
 * @param {any} error
 * @returns {any}
 */
function $unwrap(error) {
  return error.code === 'ERR_FALSY_VALUE_REJECTION' && !error.reason ? error.reason : error;
}
