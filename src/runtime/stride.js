/**
 * @param {number} step
 * @returns {number}
 */
function $stride(step) {
  if (+step === 0) throw new RangeError('a range cannot have a step of 0');
  return +step;
}
