/**
 * Gives an object a property of its own, whatever setter it inherits.
 * @param {any} object
 * @param {PropertyKey} key
 * @param {any} value
 * @returns {void}
 */
function $field(object, key, value) {
  Object.defineProperty(object, key, { value: value, writable: true, enumerable: true, configurable: true });
}
