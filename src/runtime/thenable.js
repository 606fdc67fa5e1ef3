/**
 * @param {any} value
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $await(value, callback) {
  var settled = false;
  /** @param {(outcome: any) => void} proceed */
  function once(proceed) {
    /** @param {any} outcome */
    function settle(outcome) {
      if (settled) return;
      settled = true;
      try {
        proceed(outcome);
      } catch (error) {
        // The promise would take this for a rejection, and it is meant for the host.
        $raise(error);
      }
    }
    return settle;
  }
  var fail = once(function (error) {
    callback($wrap(error));
  });
  try {
    var then = Object(value) === value && value.then;
    if (typeof then === 'function') {
      then.call(value, once(function (result) {
        $await(result, callback);
      }), fail);
      return;
    }
  } catch (error) {
    return fail(error);
  }
  callback(null, value);
}
