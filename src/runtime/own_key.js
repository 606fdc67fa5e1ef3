/**
 * Readies an object of exports for a name that every object inherits, such as `__proto__`.
 * @param {object} object
 * @param {string} key
 * @returns {void}
 */
function $ownKey(object, key) {
  if (Object.prototype.hasOwnProperty.call(object, key)) return;
  Object.defineProperty(object, key, { writable: true, enumerable: true, configurable: true });
}
