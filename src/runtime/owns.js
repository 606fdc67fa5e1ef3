/**
 * @param {any} object
 * @param {any} key
 * @returns {boolean}
 */
function $owns(object, key) {
  return Object.prototype.hasOwnProperty.call(object, key);
}
