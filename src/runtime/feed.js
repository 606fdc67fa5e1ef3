// A feed is an async iterator that answers through callbacks. It never throws at its caller.

/**
 * @typedef {object} Feed
 * @property {boolean} isBusy A request has not been answered.
 * @property {(method: IteratorMethod, value: any, callback: NodeCallback) => void} request
 *   The answer is an iterator's result. Once the source has ended or failed, `return` does nothing.
 */

/**
 * @param {any} source
 * @returns {Feed}
 */
function $openFeed(source) {
  var iterate = source !== null && source !== undefined && source[$symbol('asyncIterator')];
  if (!iterate) return $iteratorFeed($iteratorOf(source), true);
  var Stream = $streamModule(source, iterate);
  if (Stream) return $streamFeed(source, Stream);
  var iterator = iterate.call(source);
  return (iterator.$feed && iterator.$feed()) || $iteratorFeed(iterator, false);
}

/**
 * @param {any} iterator
 * @param {boolean} isPlain Its results come at once, and their values may be promises.
 * @returns {Feed}
 */
function $iteratorFeed(iterator, isPlain) {
  var isOpen = true, feed = { isBusy: false, request: request };
  return feed;

  /** @type {Feed['request']} */
  function request(method, value, callback) {
    if (!isOpen) return callback(null, { value: value, done: true });
    if (method === 'throw' && !iterator.throw) return closeFor(isPlain ? $wrap(value) : $cannotThrow(), false, callback);
    var isDone = false, outcome;
    feed.isBusy = true;
    isOpen = method !== 'return';
    try {
      outcome = $send(iterator, method, value);
      if (isPlain) {
        isDone = !!$checkResult(outcome).done;
        outcome = outcome.value;
      }
    } catch (error) {
      return answer($wrap(error), null, callback);
    }
    $settle(outcome, function (error, result) {
      if (error && isPlain && isOpen && !isDone) closeFor(error, true, callback);
      else answer(error, isPlain ? { value: result, done: isDone } : result, callback);
    });
  }

  /**
   * @param {any} error
   * @param {any} result
   * @param {NodeCallback} callback
   */
  function answer(error, result, callback) {
    try {
      // Its getters are the source's code, whose errors must not close it.
      if (!error) result = { done: !!$checkResult(result).done, value: result.value };
    } catch (thrown) {
      error = $wrap(thrown);
    }
    feed.isBusy = false;
    isOpen = !error && !result.done;
    if (error) callback(error);
    else callback(null, result);
  }

  /**
   * @param {any} error
   * @param {boolean} wins Over an error from closing.
   * @param {NodeCallback} callback
   */
  function closeFor(error, wins, callback) {
    request('return', undefined, function (fromClosing) {
      answer(wins ? error : fromClosing || error, null, callback);
    });
  }
}

/**
 * @param {Feed} feed
 * @param {boolean} isFailing As in JavaScript, the error on its way wins over one from closing.
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $closeFeed(feed, isFailing, callback) {
  if (!isFailing) return feed.request('return', undefined, callback);
  var cancellation = callback.$scope && callback.$scope.cancellation;
  if (feed.isBusy && cancellation) {
    // The source may answer `return` only after the request that was abandoned.
    feed.request('return', undefined, $host);
    return callback(null);
  }
  var task = new $Task(callback);
  task.handler = $host;
  $start(task, function () {
    var closed = $wait(task, $guarded(task, $host));
    // No `finally` of a generator may stop this.
    closed.cancellation = cancellation;
    feed.request('return', undefined, closed);
  });
}
