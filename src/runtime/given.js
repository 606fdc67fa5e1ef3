/**
 * The arguments of a function whose callback follows optional ones, ending in that or `undefined`.
 * @param {any} values
 * @param {number} required How many arguments the callback cannot be among.
 * @param {number[]} [keepers] The indexes of the parameters that take a function themselves.
 * @returns {any[]}
 */
function $withCallback(values, required, keepers) {
  /** @type {any[]} */
  var given = [].slice.call(values);
  var last = given.length - 1;
  var isKept = last < required || (keepers && keepers.indexOf(last) >= 0);
  if (isKept || typeof given[last] !== 'function') given.push(undefined);
  return given;
}
