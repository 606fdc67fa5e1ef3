/**
 * Runs a callback of the top level, unless it has run before.
 * @param {Function & Thrower & {isCalled?: boolean}} callback
 * @param {any} error
 * @param {any} values
 * @returns {any}
 */
function $once(callback, error, values) {
  if (callback.isCalled) return $again(callback, error, values[0]);
  callback.isCalled = true;
  try {
    return callback.apply(callback, values);
  } catch (thrown) {
    callback.thrown = [thrown];
    throw thrown;
  }
}
