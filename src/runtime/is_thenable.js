/**
 * @param {any} value
 * @returns {boolean}
 */
function $isThenable(value) {
  var isObject = typeof value === 'object' ? value !== null : typeof value === 'function';
  return isObject && typeof value.then === 'function';
}
