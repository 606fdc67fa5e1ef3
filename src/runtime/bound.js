/**
 * @typedef {object} Bound One run of a `within`, or of a `|[…]`.
 * @property {$Scope} scope
 * @property {Bound | null} outer The one around it in the same task.
 * @property {Bound | null} earlier The task's cancellation when it began.
 * @property {(() => void)[] | null} stops For its timers and listeners. Null once it is disarmed.
 * @property {AbortController | null} controller
 * @property {any} reason
 */

/**
 * @param {$Task} task
 * @returns {Bound}
 */
function $openBound(task) {
  var scope = (task.scope = task.scope || new $Scope(task, $resume));
  scope.check();
  return (scope.bound = {
    scope: scope,
    outer: scope.bound,
    earlier: scope.cancellation,
    stops: [],
    controller: null,
    reason: undefined
  });
}

/**
 * @param {Bound} bound
 * @returns {void}
 */
function $closeBound(bound) {
  var scope = bound.scope;
  $disarm(bound);
  scope.bound = bound.outer;
  if (scope.pending === bound) scope.pending = null;
  if (scope.cancellation === bound) scope.cancellation = bound.earlier;
  if (scope.bound === null && scope.owner === null) scope.task.scope = null;
}

/**
 * @param {Bound} bound
 * @returns {void}
 */
function $disarm(bound) {
  var stops = bound.stops || [];
  bound.stops = null;
  for (var at = 0; at < stops.length; at++) stops[at]();
}

/**
 * Cancels all under a bound. Every callback is cut off before any code of the program runs, so
 * that neither a listener of a signal nor the clean-up of one pass can resume another.
 * @param {Bound} bound
 * @param {any} reason
 * @returns {void}
 */
function $reach(bound, reason) {
  if (bound.stops === null) return;
  bound.reason = reason;
  /** @type {AbortController[]} */
  var controllers = [];
  /** @type {NodeCallback[]} */
  var innermost = [];
  var scopes = [bound.scope], scope;
  while ((scope = scopes.pop())) {
    // An inner bound must not disturb the clean-up.
    for (var inner = scope.bound; inner && inner !== bound.outer; inner = inner.outer) {
      $disarm(inner);
      if (inner.controller) controllers.push(inner.controller);
    }
    var fail = $cutOff(scope, bound), head = scope.branches;
    if (fail && scope.child && scope.child.owner) {
      scope.child.owner.callback = fail;
      scopes.push(scope.child);
    } else if (fail) {
      innermost.push(fail);
    }
    for (var last = head && head.previous; last && last !== head; last = last.previous) scopes.push(last.scope);
  }
  controllers.forEach(function (controller) {
    controller.abort(reason);
  });
  innermost.forEach(function (fail) {
    fail(null);
  });
}

/**
 * Makes the task ignore the callback of its wait, and gives one that makes that wait throw.
 * A task that is not in a wait throws at its next.
 * @param {$Scope} scope
 * @param {Bound} bound
 * @returns {NodeCallback | null}
 */
function $cutOff(scope, bound) {
  var task = scope.task, ignored = scope.callback;
  var isWaiting = ignored !== null && task.step === ignored && (task.state === 1 || task.state === 4);
  scope.pending = bound;
  if (!isWaiting) return null;
  scope.shield();
  scope.ignored = ignored;
  return (task.step = scope.callback = fail);

  /** @param {any} error From the clean-up of the callee, or nothing. */
  function fail(error) {
    error = error || $wrap(bound.reason);
    // All that it still does is to add its place to the error's stack.
    if (typeof ignored === 'function') ignored(error);
    scope.resume(task, fail, error);
  }
}

/**
 * An error whose stack starts empty, as the frames here say nothing of the program.
 * @param {string} name
 * @param {string} message
 * @returns {Error}
 */
function $reason(name, message) {
  var error = new Error(message), hidden = { writable: true, configurable: true };
  Object.defineProperties(error, { name: hidden, stack: hidden });
  error.name = name;
  error.stack = name + ': ' + message;
  return error;
}
