/**
 * `|[…]`: side-by-side passes under a bound, which the first to end reaches.
 * @param {((done: NodeCallback) => void)[]} passes
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $race(passes, callback) {
  var task = new $Task(callback), bound = $openBound(task);
  /** @type {{failed: boolean, value: any}} */
  var first;

  /** @param {boolean} failed */
  function ending(failed) {
    /** @param {any} value */
    function end(value) {
      first = first || { failed: failed, value: value };
      $reach(bound, $reason('AbortError', 'another element of |[...] ended first'));
      // Should a clean-up never end, this is what the host is told.
      throw first.failed ? first.value : bound.reason;
    }
    return end;
  }

  /** @param {NodeCallback} done @param {(done: NodeCallback) => void} pass */
  function run(done, pass) {
    var own = new $Task(done);
    own.handler = ending(true);
    $start(own, function () {
      pass($wait(own, $guarded(own, ending(false))));
    });
  }

  task.handler = function () {
    if (first.failed) throw first.value;
    return first.value;
  };
  $start(task, function () {
    $fanOut(passes, Infinity, run, false, $wait(task, $guarded(task, $host)));
  });
}
