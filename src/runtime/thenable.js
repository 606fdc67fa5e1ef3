/**
 * @param {$Task} task
 * @param {any} value
 * @param {Step} step
 * @returns {void}
 */
function $await(task, value, step) {
  try {
    $wait(task, step);
  } finally {
    // A wait that is cancelled before it starts must not leave a rejection unhandled.
    $settle(value, step);
  }
}

/**
 * @param {any} value
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $settle(value, callback) {
  try {
    var isObject = typeof value === 'object' ? value !== null : typeof value === 'function';
    var then = isObject && value.then;
  } catch (error) {
    return callback($wrap(error));
  }
  if (typeof then === 'function') $subscribe(value, then, callback);
  else callback(null, value);
}

/**
 * @param {any} thenable
 * @param {Function} then
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $subscribe(thenable, then, callback) {
  var isSettled = false;
  /** @type {any} */
  var failure;
  try {
    then.call(thenable, fulfil, reject);
  } catch (error) {
    reject(error);
  }

  /** @param {any} value */
  function fulfil(value) {
    if (isSettled) return;
    isSettled = true;
    try {
      if (failure) callback(failure);
      else $settle(value, callback);
    } catch (thrown) {
      // The promise would take this for a rejection, and it is meant for the host.
      $raise(thrown);
    }
  }

  /** @param {any} reason */
  function reject(reason) {
    failure = $wrap(reason);
    fulfil(undefined);
  }
}
