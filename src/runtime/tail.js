// `return f(x, %%)` is a tail call. Its callback holds nothing of the function, and names the task
// that waits. So a callee that makes a tail call in turn can see a chain of tasks that only pass
// its result on, and report past them. The first stays, to see that the result comes only once.
//
// Other releases may read these tags and the tasks too: a new layout needs other tags.

/** @typedef {{$waiter?: $Task, $sites?: string[]}} TailTags */

/**
 * @param {$Task} task
 * @returns {Step}
 */
function $tail(task) {
  return $waitLast(task, $endTail.bind(task));
}

/**
 * The same, with async stack traces.
 * @param {$Task} task
 * @param {string} site
 * @returns {Step}
 */
function $tracedTail(task, site) {
  /** @param {any} error @param {any} result */
  function step(error, result) {
    $endTail.call(task, error && step.$sites.reduce($trace, error), result);
  }
  step.$sites = [site];
  return $waitLast(task, step);
}

/**
 * @this {$Task & Thrower}
 * @param {any} error
 * @param {any} result
 * @returns {void}
 */
function $endTail(error, result) {
  if (this.step === null || this.step.$waiter !== this) return $again(this, error, error);
  this.step = $same;
  try {
    $resume(this, $same, error, result);
  } catch (thrown) {
    this.thrown = [thrown];
    throw thrown;
  }
}

/**
 * @param {$Task} task
 * @param {Step} step
 * @returns {Step}
 */
function $waitLast(task, step) {
  step.$waiter = task;
  var caller;
  while ((caller = task.callback.$waiter) && caller.state === 4 && caller.step === task.callback && caller.callback.$waiter) {
    if (step.$sites) step.$sites = step.$sites.concat(task.callback.$sites || []).slice(0, 50); // with $tracedTail
    if (caller.scope) caller.scope.skip(task.scope);
    task.callback = caller.callback;
  }
  return $wait(task, step);
}

/**
 * A chain whose waits all end at once would fill the stack. So its tasks go on as if resumed, which
 * puts them off when it is deep.
 * @param {$Task} task
 * @returns {void}
 */
function $goOnNested(task) {
  var failed = task.state === 3;
  task.state = 4;
  $wake(task, {}, failed, task.value);
}

/** @returns {boolean} */
function $hasRoom() {
  var shared = $shared || $share();
  return shared.depth < shared.room;
}

/**
 * The same, for the rest that runs inside a callback.
 * @this {OpenCalls}
 * @param {$Task} task
 * @param {any} error
 * @returns {void}
 */
function $runInsideNested(task, error) {
  var shared = $shared || $share(), outer = shared.depth;
  shared.depth = (outer | 1) + 1;
  try {
    $runInside.call(this, task, error);
  } finally {
    $unwind(shared, outer);
  }
}
