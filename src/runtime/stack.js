// Tasks that resume one another nest on the stack. Past a depth, what comes next is put off until
// an outer task has room for it. All compiled files share one count, as they share the stack.

/**
 * @typedef {object} SharedState Other releases read it too: a new layout needs a new key.
 * @property {number} depth Two for each resumed task on the stack, and one more while the innermost
 *   has ended and calls its callback. One number is measurably quicker to restore than two.
 * @property {number} room The greatest depth. A chain of returns may use half of it.
 * @property {(() => void)[] | null} deferred
 * @property {HeldErrors | null} held
 */

/** @type {SharedState | undefined} */
var $shared;

/** @returns {SharedState} */
function $share() {
  /** @type {any} */
  var holder = typeof globalThis === 'object' ? globalThis : Object;
  var key = typeof Symbol === 'function' ? Symbol.for('asyncify.1') : 'asyncify.1';
  // An engine without promises may have room for no more than 50 calls.
  var room = typeof Promise === 'function' ? 400 : 12;
  var shared = holder[key] || { depth: 0, room: room, deferred: null, held: null };
  if (Object.isExtensible(holder)) Object.defineProperty(holder, key, { value: shared });
  return ($shared = shared);
}

/**
 * Goes on with a suspended task.
 * @param {$Task} task
 * @param {Thrower} step The callback that was called.
 * @param {boolean} failed
 * @param {any} value
 * @returns {void}
 */
function $wake(task, step, failed, value) {
  var shared = $shared || $share(), outer = shared.depth;
  if (outer >= shared.room) return $wakeLater(shared, task, failed, value);
  shared.depth = (outer | 1) + 1;
  try {
    var outcome = $drive(task, failed, value);
    if (outcome !== 0) $finish(shared, outer, task, outcome);
  } catch (error) {
    step.thrown = [error];
    $unwind(shared, outer);
    throw error;
  }
  $unwind(shared, outer);
}

/**
 * @param {SharedState} shared
 * @param {number} outer The depth before the task was resumed.
 * @param {$Task} task
 * @param {number} outcome
 * @returns {void}
 */
function $finish(shared, outer, task, outcome) {
  shared.depth++;
  if (outer % 2 === 1 && outer >= shared.room / 2) $defer(shared, $report.bind(null, task, outcome));
  else $report(task, outcome);
}

/**
 * @param {SharedState} shared
 * @param {number} outer
 * @returns {void}
 */
function $unwind(shared, outer) {
  shared.depth = outer;
  if (shared.deferred !== null && outer % 2 === 0) $drain(shared);
}

/**
 * @param {SharedState} shared
 * @param {$Task} task
 * @param {boolean} failed
 * @param {any} value
 * @returns {void}
 */
function $wakeLater(shared, task, failed, value) {
  // With another step, the task ignores later calls of the callback.
  task.step = task.step.bind(task);
  $defer(shared, $wake.bind(null, task, task.step, failed, value));
}

/**
 * @param {SharedState} shared
 * @param {() => void} work
 * @returns {void}
 */
function $defer(shared, work) {
  if (shared.deferred === null) shared.deferred = [];
  shared.deferred.push(work);
}

/**
 * @param {SharedState} shared
 * @returns {void}
 */
function $drain(shared) {
  // At an odd depth, the tasks woken here leave the draining to this loop.
  shared.depth++;
  while (shared.deferred !== null) {
    var batch = shared.deferred;
    shared.deferred = null;
    for (var at = 0; at < batch.length; at++) {
      try {
        batch[at].call(null);
      } catch (error) {
        $raise(error);
      }
    }
  }
  shared.depth--;
}
