// A call is open while the rest of its function runs inside its callback, on a driver of its own.
// At the end of a pass or of the function, that driver hands the task back to the one that made
// the call, which goes on once the callee has returned. State 5 asks for that, and 6 with an error.

/**
 * @typedef {object} OpenCalls
 * @property {number} count
 * @property {number} loops How many loops hold the innermost one.
 * @property {(this: OpenCalls, task: $Task, error: any) => void} run
 */

/**
 * `$replay`, except that a callee that has not yet returned gets the rest run inside its callback.
 * @param {$Task} task
 * @param {Step} step
 * @param {any} error
 * @param {any} values
 * @param {number} [loops] For a `%` call. A `%%` call has none, and does not count as open.
 * @returns {void}
 */
function $enter(task, step, error, values, loops) {
  if (task.step === $host && $bringsBack(task.value, error, values[0])) {
    // The callee has caught the function's error and hands it back, so the caller is to get it.
    step.thrown = null;
    task.state = 3;
    return;
  }
  var count = (task.open ? task.open.count : 0) + (loops === undefined ? 0 : 1);
  var run = task.state === 1 && count <= 32 ? $runInside : null;
  if (run && task.callback.$waiter) run = $hasRoom() ? $runInsideNested : null; // with $waitLast
  $replay(task, step, error, values, run && { count: count, loops: loops || 0, run: run });
}

/**
 * @this {OpenCalls}
 * @param {$Task} task
 * @param {any} error
 * @returns {void}
 */
function $runInside(task, error) {
  var outer = task.open;
  task.open = this;
  var outcome = $drive(task, !!error, error && $unwrap(error));
  task.open = outcome === 0 && task.state === 4 ? null : outer;
  if (task.state > 4) task.state -= 3;
  if (outcome === 0) return;
  // With nowhere to report to, an error passes through the callee, which may catch it.
  var passesThrough = outcome === 3 && task.callback === $host;
  task.state = passesThrough ? 2 : outcome;
  task.step = passesThrough ? $host : $same;
  task.handler = null;
  if (passesThrough) throw task.value;
}

/**
 * The first line of a step that follows a pass. While a call of that pass is open, this has the
 * step run again outside it, and gives true.
 * @param {$Task} task
 * @param {number} loops How many loops hold the step.
 * @param {Step} step
 * @param {any} [error] If the step is a handler.
 * @returns {boolean}
 */
function $leaves(task, loops, step, error) {
  if (!task.open || task.open.loops <= loops) return false;
  var isHandler = arguments.length > 3;
  if (isHandler) task.handler = step;
  task.state = isHandler ? 6 : 5;
  task.step = step;
  task.value = error;
  return true;
}

/**
 * For an error of a callee, inside whose callback the task has suspended.
 * @param {$Task} task
 * @param {any} error
 * @returns {number}
 */
function $stray(task, error) {
  if (task.callback === $host) throw error;
  $raise(error);
  return 0;
}
