/** @typedef {{thrown?: [any] | null}} Thrower A callback, which keeps what it threw at its caller. */

/**
 * Throws where no callee can catch it.
 * @param {any} error
 * @returns {void}
 */
function $raise(error) {
  $tick(function () {
    throw error;
  });
}

/**
 * A later call of a callback is ignored. But if the first call threw, and this one brings that or
 * any error, the callee has caught what was meant for the host.
 * @param {Thrower} callback
 * @param {any} error
 * @param {any} first The call's first argument.
 * @returns {void}
 */
function $again(callback, error, first) {
  var thrown = callback.thrown;
  if (!thrown || !$bringsBack(thrown[0], error, first)) return;
  callback.thrown = null;
  $raise(thrown[0]);
}

/**
 * @param {any} thrown
 * @param {any} error
 * @param {any} first
 * @returns {boolean}
 */
function $bringsBack(thrown, error, first) {
  var areBothNaN = first !== first && thrown !== thrown;
  return !!error || first === thrown || areBothNaN;
}
