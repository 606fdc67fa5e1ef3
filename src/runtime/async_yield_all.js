/**
 * `yield*` in a generator that waits.
 * @param {$Generator} generator
 * @param {any} source
 * @param {Step} resumed
 * @param {Step} [returned]
 * @returns {any}
 */
function $asyncYieldAll(generator, source, resumed, returned) {
  var task = generator.task, handler = task.handler, feed = $openFeed(source);
  var earlier = task.scope && task.scope.cancellation;
  var onNext = forwarding('next'), onReturn = forwarding('return'), onThrow = forwarding('throw');

  /**
   * @param {IteratorMethod} method
   * @returns {Step}
   */
  function forwarding(method) {
    /** @param {IteratorResult<any>} result */
    function answered(result) {
      if (task.scope && !result.done) $checkYield(task.scope);
      task.handler = result.done ? handler : thrownIn;
      if (!result.done) return $handOver(generator, onNext, onReturn, result.value);
      var rest = method === 'return' ? returned : resumed;
      return rest ? new $Departure(rest, result.value) : result.value;
    }
    return function (value) {
      task.handler = abandon;
      feed.request(method, value, $wait(task, $guarded(task, answered)));
    };
  }

  /** @param {any} error */
  function thrownIn(error) {
    // The source must not get the chance to catch a cancellation.
    var cancellation = task.scope && task.scope.cancellation;
    return cancellation && cancellation !== earlier ? abandon(error) : onThrow(error);
  }

  /** @param {any} error */
  function abandon(error) {
    task.handler = handler;
    if (task.scope) task.scope.shield();
    $closeFeed(feed, true, $wait(task, $guarded(task, function () {
      throw error;
    })));
  }

  return onNext();
}
