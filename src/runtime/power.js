/**
 * `**`, for numbers and for BigInt.
 * @param {any} base
 * @param {any} exponent
 * @returns {any}
 */
function $power(base, exponent) {
  // Negating twice converts as `**` does, and keeps a BigInt.
  base = -(-base);
  exponent = -(-exponent);
  if (typeof base !== 'bigint' || typeof exponent !== 'bigint') return Math.pow(base, exponent);
  if (exponent < 0) throw new RangeError('a BigInt exponent cannot be negative');
  var result = BigInt(1), two = BigInt(2);
  while (exponent > 0) {
    if (exponent % two) result *= base;
    exponent /= two;
    if (exponent > 0) base *= base;
  }
  return result;
}
