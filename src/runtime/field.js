/**
 * Gives an object a property of its own, whatever setter it inherits.
 * @param {any} object
 * @param {PropertyKey} key
 * @param {any} value
 * @returns {void}
 */
function $field(object, key, value) {
  // Assigning is many times quicker, and the same where nothing has that key.
  if (!(key in object) && Object.isExtensible(object)) object[key] = value;
  else Object.defineProperty(object, key, { value: value, writable: true, enumerable: true, configurable: true });
}
