/**
 * @param {Bound} bound
 * @returns {AbortSignal}
 */
function $signal(bound) {
  return (bound.controller = new AbortController()).signal;
}
