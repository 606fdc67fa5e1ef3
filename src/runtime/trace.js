/**
 * Adds a wait to the stack of an `Error` that is passing up through it.
 * @param {any} error
 * @param {string} site
 * @returns {any}
 */
function $trace(error, site) {
  try {
    var isError = error instanceof Error || Object.prototype.toString.call(error) === '[object Error]';
    var stack = isError && !Object.isFrozen(error) && error.stack;
    if (typeof stack === 'string' && stack.split('\n    at ').length <= 50) {
      error.stack = stack.replace(/\n$/, '') + '\n    at ' + site;
    }
  } catch (ignored) {
    // A stack that cannot be read or written stays as it is.
    return error;
  }
  return error;
}
