/**
 * `yield` in a generator that waits. As in JavaScript, it first waits for a promise.
 * @param {$Generator} generator
 * @param {any} value
 * @param {Step} resumed
 * @param {Step} [returned]
 * @returns {any}
 */
function $asyncYield(generator, value, resumed, returned) {
  if (!$isThenable(value)) return $handOver(generator, resumed, returned, value);
  $await(generator.task, value, $guarded(generator.task, $handOver.bind(null, generator, resumed, returned)));
}

/**
 * @param {$Generator} generator
 * @param {Step} resumed
 * @param {Step | undefined} returned
 * @param {any} value
 * @returns {any}
 */
function $handOver(generator, resumed, returned, value) {
  var task = generator.task;
  if (task.scope !== null) $checkYield(task.scope);
  if (task.open) return $leaveFor(task, $handOver.bind(null, generator, resumed, returned, value)); // with $enter
  return $yield(generator, value, resumed, returned);
}

/**
 * The calls that are open close first: see inside.js.
 * @param {$Task} task
 * @param {Step} step
 * @returns {void}
 */
function $leaveFor(task, step) {
  task.state = 5;
  task.step = step;
}

/**
 * Once its reader is cancelled, a generator has nobody to yield to, and must unwind to its end.
 * @param {$Scope} scope
 * @returns {void}
 */
function $checkYield(scope) {
  scope.check();
  if (scope.cancellation !== null && scope.cancellation.scope !== scope) scope.rethrow();
}
