// A task is one run of a function that waits. Its steps are the function's callbacks and sibling
// functions. The driver calls each step with the task as `this`, and with the value as both
// arguments: a `%%` callback reads the second, a `%x` callback or a handler the first.
//
// `state` is 0 while a step runs, 1 once it has made a callback, 2 when that has a value, 3 when
// it has an error, and 4 when no driver holds the task: it is suspended, or has ended. A step that
// ends in state 0 has returned from the function. inside.js adds the states 5 and 6.

/** @typedef {{$scope?: $Scope, cancellation?: Bound | null}} Tagged The callback of a wait that can be cancelled. */
/** @typedef {((this: any, first?: any, second?: any) => any) & Thrower & Tagged} Step */
/** @typedef {((error: any, value?: any) => any) & Tagged} NodeCallback */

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
  /** @type {OpenCalls | null} */
  this.open = null;
  /** @type {$Scope | null} */
  this.scope = null;
  if (callback && callback.$scope !== undefined) callback.$scope.adopt(this, $resume, this);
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
  var promise = typeof task.callback === 'function' ? undefined : $promise(task);
  var outcome = $drive(task, false, undefined);
  if (outcome !== 0) $report(task, outcome);
  return promise;
}

/**
 * @param {$Task} task
 * @returns {Promise<any> | undefined}
 */
function $promise(task) {
  task.callback = $host;
  if (typeof Promise !== 'function') return;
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
  if (task.scope !== null) task.scope.enter(step);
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
  if (task.step !== step) return $again(step, error, error);
  var failed = error !== null && !!error;
  if (failed) value = $unwrap(error);
  if (task.state === 4) {
    $wake(task, failed, value);
  } else if (task.state === 1) {
    task.state = failed ? 3 : 2;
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
 * Runs steps until the task suspends or ends. Gives 2 if it has returned `task.value`, 3 if it has
 * thrown that, and else 0.
 * @param {$Task} task
 * @param {boolean} failed
 * @param {any} value
 * @returns {number}
 */
function $drive(task, failed, value) {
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
      // The task went on inside a callback, so none of its own code is left to catch this.
      if (task.state === 4) return $stray(task, error);
      failed = true;
      value = error;
      continue;
    }
    var state = task.state;
    if (state === 1) {
      task.state = 4;
      return 0;
    }
    failed = state === 3;
    if (state > 3) {
      return 0;
    } else if (state !== 0) {
      value = task.value;
    } else if (typeof value === 'object' && value instanceof $Departure) {
      task.step = value.step;
      value = value.value;
    } else {
      break;
    }
  }
  task.state = 4;
  task.step = null;
  task.value = value;
  return failed ? 3 : 2;
}

/**
 * @param {$Task} task
 * @param {any} error
 * @returns {number}
 */
function $stray(task, error) {
  if (task.callback === $host) throw error;
  $raise(error);
  return 0;
}

/**
 * @param {$Task} task
 * @param {number} outcome What `$drive` gave.
 * @returns {void}
 */
function $report(task, outcome) {
  /** @type {any} */
  var callback = task.callback;
  if (outcome === 2) callback(null, task.value);
  else if (callback === $host) throw task.value;
  else callback($wrap(task.value));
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
