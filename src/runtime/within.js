/**
 * @param {$Task} task
 * @param {any[]} limits
 * @returns {Bound}
 */
function $within(task, limits) {
  limits.forEach($checkLimit);
  var bound = $openBound(task);
  limits.forEach(function (limit) {
    if (limit === null || limit === undefined || limit === Infinity || !bound.stops) return;
    bound.stops.push(typeof limit === 'number' ? $startTimer(bound, limit) : $listen(bound, limit));
  });
  return bound;
}

/**
 * @param {any} limit
 * @returns {void}
 */
function $checkLimit(limit) {
  if (limit === null || limit === undefined || (typeof limit === 'number' && limit === limit)) return;
  if (typeof limit.aborted !== 'boolean' || typeof limit.addEventListener !== 'function') {
    throw new TypeError('a bound of `within` must be a number of milliseconds, an AbortSignal, null or undefined');
  }
  if (limit.aborted) throw limit.reason;
}

/**
 * Gives the function that stops it.
 * @param {Bound} bound
 * @param {number} milliseconds
 * @returns {() => void}
 */
function $startTimer(bound, milliseconds) {
  // A longer timer would fire at once.
  var LONGEST = 0x7fffffff, left = Math.max(milliseconds, 0);
  var timer = setTimeout(ring, Math.min(left, LONGEST));
  function ring() {
    left -= LONGEST;
    if (left > 0) timer = setTimeout(ring, Math.min(left, LONGEST));
    else $reach(bound, $reason('TimeoutError', 'not done within ' + milliseconds + ' ms'));
  }
  return function () {
    clearTimeout(timer);
  };
}

/** @type {WeakMap<AbortSignal, {bounds: Set<Bound>, listener: () => void}> | undefined} */
var $listeners;

/**
 * All bounds on one signal share a listener, since Node warns of a leak at the eleventh.
 * @param {Bound} bound
 * @param {AbortSignal} signal
 * @returns {() => void}
 */
function $listen(bound, signal) {
  var all = ($listeners = $listeners || new WeakMap());
  var shared = all.get(signal) || { bounds: new Set(), listener: listener };
  function listener() {
    shared.bounds.forEach(reach);
  }
  /** @param {Bound} each */
  function reach(each) {
    try {
      $reach(each, signal.reason);
    } catch (error) {
      $raise(error);
    }
  }
  if (shared.bounds.size === 0) signal.addEventListener('abort', listener);
  all.set(signal, shared);
  shared.bounds.add(bound);
  return function () {
    shared.bounds.delete(bound);
    if (shared.bounds.size > 0) return;
    signal.removeEventListener('abort', shared.listener);
    all.delete(signal);
  };
}
