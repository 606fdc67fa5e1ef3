/**
 * `yield*` in a generator that never waits.
 * @param {$Generator} generator
 * @param {any} source
 * @param {Step} resumed
 * @param {Step} [returned]
 * @returns {any}
 */
function $yieldAll(generator, source, resumed, returned) {
  var task = generator.task, handler = task.handler, iterator = $iteratorOf(source);
  var onNext = forwarding('next'), onReturn = forwarding('return'), onThrow = forwarding('throw');

  /**
   * @param {IteratorMethod} method
   * @returns {Step}
   */
  function forwarding(method) {
    return function (value) {
      task.handler = handler;
      var result = $checkResult($send(iterator, method, value)), isDone = result.done;
      value = result.value;
      if (!isDone) {
        task.handler = onThrow;
        return $yield(generator, value, onNext, onReturn);
      }
      var rest = method === 'return' ? returned : resumed;
      return rest ? new $Departure(rest, value) : value;
    };
  }

  return onNext();
}
