/**
 * For a file that has a `BigInt` of its own.
 * @param {string} digits
 * @returns {bigint}
 */
function $bigInt(digits) {
  return BigInt(digits);
}
