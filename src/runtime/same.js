/**
 * @param {any} value
 * @returns {any}
 */
function $same(value) {
  return value;
}
