/**
 * Converts a computed key now, which an object's `toString` can tell from later.
 * @param {any} value
 * @returns {any}
 */
function $propertyKey(value) {
  return typeof value === 'symbol' ? value : String(value);
}
