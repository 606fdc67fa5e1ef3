// `await f(x)` has only a promise, which leads nowhere. So a known `%%` function is passed a stand-in
// for its callback. That is no function, so it still gives a promise, and its tag links the two tasks.

/**
 * @param {$Task} task
 * @returns {any}
 */
function $standIn(task) {
  /** @type {any} */
  var standIn = {};
  return task.scope === null ? undefined : $wait(task, standIn);
}

/**
 * `$await`, for a call that got the task's stand-in.
 * @param {$Task} task
 * @param {any} promise
 * @param {Step} step
 * @returns {void}
 */
function $awaitCall(task, promise, step) {
  var scope = task.scope;
  if (scope === null) return $await(task, promise, step);
  var isCancelled = typeof task.step === 'function';
  if (!isCancelled) {
    task.step = scope.callback = step;
    $unlinkAtEnd(scope);
  }
  $settle(promise, step);
}

/**
 * The promise answers later than the callee ends, and from then on there is nothing to cancel.
 * @param {$Scope} scope
 * @returns {void}
 */
function $unlinkAtEnd(scope) {
  var callee = scope.child && scope.child.task;
  if (!callee || callee.step === null) return void (scope.child = null);
  var settle = callee.callback;
  callee.callback = function (error, value) {
    scope.child = null;
    settle(error, value);
  };
}
