// A task is one run of a function that waits. The function itself is its first step, and the others
// are its callbacks and sibling functions. The driver calls those with the task as `this`, and with
// the value as both arguments: a `%%` callback reads the second, a `%x` callback or a handler the
// first.
//
// `state` is 0 while a step runs, 1 once it has made a callback, 2 when that has a value, 3 when
// it has an error, and 4 when no driver holds the task: it is suspended, or has ended. A step that
// ends in state 0 has returned from the function. inside.js adds the states 5 and 6.

/** @typedef {{$scope?: $Scope, cancellation?: Bound | null} & TailTags} Tagged */
/** @typedef {((this: any, first?: any, second?: any) => any) & Thrower & Tagged} Step */
/** @typedef {((error: any, value?: any) => any) & Tagged} NodeCallback */

/**
 * @constructor
 * @param {any} callback
 */
function $Task(callback) {
  /** @type {NodeCallback} */
  this.callback = callback;
  this.state = 0;
  /** @type {any} */
  this.step = null;
  /** @type {any} */
  this.value = null;
  /** @type {Step | null} */
  this.handler = null;
  /** @type {OpenCalls | null} */
  this.open = null; // with $enter
  /** @type {$Scope | null} */
  this.scope = null;
  if (callback && callback.$scope !== undefined) callback.$scope.adopt(this, $resume, this);
  /** @type {Promise<any> | undefined | null} Null once the first step is over. */
  this.promise = typeof this.callback === 'function' ? undefined : $promise(this);
}

// Stands for the callback of a function that has none: its errors are thrown.
function $host() {}

/**
 * @param {{callback?: NodeCallback}} task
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
 * For a first step that is a function of its own.
 * @param {$Task} task
 * @param {() => any} step
 * @returns {any}
 */
function $start(task, step) {
  try {
    return $run(task, step());
  } catch (error) {
    return $fail(task, error);
  }
}

/**
 * Goes on after the first step, which has returned `value`. Gives the function's promise, if any.
 * @param {$Task} task
 * @param {any} [value]
 * @returns {any}
 */
function $run(task, value) {
  var promise = task.promise;
  task.promise = null;
  if (task.state === 1) task.state = 4;
  else if (task.state !== 4) $goOn(task, value);
  return promise;
}

/**
 * The same, if it has thrown.
 * @param {$Task} task
 * @param {any} error
 * @returns {any}
 */
function $fail(task, error) {
  // It comes out of `$run`, from the function's callback.
  if (task.promise === null) throw error;
  if (task.state === 4) return $run(task, $stray(task, error)); // with $enter
  task.state = 3;
  task.step = $same;
  task.value = error;
  return $run(task);
}

/**
 * @param {$Task} task
 * @param {any} value
 * @returns {void}
 */
function $goOn(task, value) {
  if (task.state !== 0 && task.callback.$waiter) return $goOnNested(task); // with $waitLast
  if (task.state === 0) task.step = $same;
  else value = task.value;
  var outcome = $drive(task, task.state === 3, value);
  if (outcome !== 0) $report(task, outcome);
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
    $wake(task, step, failed, value);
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
 * @param {$Task} task
 * @param {any} returned
 * @returns {void}
 */
function $depart(task, returned) {
  if (!(returned instanceof $Departure)) return;
  $jump(task, returned.step);
  task.value = returned.value;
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
      if (task.state === 4) return $stray(task, error); // with $enter
      failed = true;
      value = error;
      continue;
    }
    failed = false;
    if (task.state === 1) {
      task.state = 4;
      return 0;
    }
    if (task.state === 0 && typeof value === 'object') $depart(task, value); // with $Departure
    if (task.state === 0) break;
    if (task.state > 3) return 0; // with $enter
    failed = task.state === 3;
    value = task.value;
  }
  task.state = 4;
  task.step = null;
  task.value = value;
  return failed ? 3 : 2;
}

/**
 * @param {$Task} task
 * @param {number} outcome What `$drive` gave.
 * @returns {void}
 */
function $report(task, outcome) {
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
