// Side-by-side waits hold an error until their other passes have ended. If one never does, the
// error is thrown when Node has nothing left to do. All files share one listener for that.

/** @typedef {{errors: Record<string, any>, count: number, nextId: number, report: () => void}} HeldErrors */

/**
 * Gives the function that lets go of the error.
 * @param {any} error
 * @returns {() => void}
 */
function $hold(error) {
  var shared = $shared || $share(), held = shared.held || $startHolding(shared);
  var id = held.nextId++;
  held.errors[id] = error;
  held.count++;
  return function () {
    delete held.errors[id];
    if (--held.count === 0 && shared.held === held) $stopHolding(shared, held);
  };
}

/**
 * @param {SharedState} shared
 * @returns {HeldErrors}
 */
function $startHolding(shared) {
  /** @type {HeldErrors} */
  var held = { errors: {}, count: 0, nextId: 0, report: report };
  function report() {
    $stopHolding(shared, held);
    Object.keys(held.errors).forEach(function (id) {
      $raise(held.errors[id]);
    });
  }
  if (typeof process === 'object' && process && process.on) process.on('beforeExit', report);
  return (shared.held = held);
}

/**
 * @param {SharedState} shared
 * @param {HeldErrors} held
 * @returns {void}
 */
function $stopHolding(shared, held) {
  shared.held = null;
  if (typeof process === 'object' && process && process.removeListener) process.removeListener('beforeExit', held.report);
}
