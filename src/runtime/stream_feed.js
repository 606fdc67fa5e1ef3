/**
 * Node's `stream` module, if `source` has the iterator of its `Readable`. The module is the class
 * that all streams derive from, so a file of any format can reach it without an import.
 * @param {any} source
 * @param {Function} iterate
 * @returns {any}
 */
function $streamModule(source, iterate) {
  if (!source._readableState || typeof source.read !== 'function') return null;
  for (var ancestor = source; ancestor; ancestor = Object.getPrototypeOf(ancestor)) {
    var Stream = ancestor.constructor, Readable = Stream && Stream.Readable;
    var hasTools = Readable && Stream.finished && Stream.destroy && Stream.EventEmitterAsyncResource;
    if (hasTools && Readable.prototype[Symbol.asyncIterator] === iterate) return Stream;
  }
  return null;
}

/**
 * Reads a `Readable` as its async iterator does. Node itself says when the stream has ended or
 * failed, and how one of its kind is destroyed.
 * @param {any} stream
 * @param {any} Stream
 * @returns {Feed}
 */
function $streamFeed(stream, Stream) {
  var isOpen = true, reads = 0, feed = { isBusy: false, request: request };
  /** @type {any} Null once the stream has ended well, and its error if it has failed. */
  var outcome;
  /** @type {NodeCallback | null} */
  var waiting = null;
  // As a promise would, this keeps the loop's `AsyncLocalStorage` context.
  var context = new Stream.EventEmitterAsyncResource({ name: 'for await' }).asyncResource;
  stream.on('readable', wake);
  var forget = Stream.finished(stream, { writable: false }, finished);
  return feed;

  /** @type {Feed['request']} */
  function request(method, value, callback) {
    if (method === 'next' && isOpen) return ++reads % 256 === 0 ? readAfterTicks(callback) : read(callback);
    var unanswered = waiting;
    close();
    if (unanswered) unanswered(null, { value: undefined, done: true });
    if (method === 'throw') callback($wrap(value));
    else callback(null, { value: value, done: true });
  }

  /** @param {NodeCallback} callback */
  function read(callback) {
    var chunk;
    try {
      chunk = stream.destroyed ? null : stream.read();
    } catch (error) {
      return fail($wrap(error), callback);
    }
    if (chunk === null && outcome === undefined) waiting = callback;
    else if (chunk === null && outcome) fail(outcome, callback);
    else if (chunk === null) request('return', undefined, callback);
    else if ($isThenable(chunk)) readPromised(chunk, callback);
    else callback(null, { value: chunk, done: false });
  }

  /**
   * A stream that never runs dry would otherwise pile up a tick for each item.
   * @param {NodeCallback} callback
   */
  function readAfterTicks(callback) {
    waiting = callback;
    $tick(wake);
  }

  /** @param {any} chunk @param {NodeCallback} callback */
  function readPromised(chunk, callback) {
    $settle(chunk, function (error, value) {
      if (error) fail(error, callback);
      else callback(null, { value: value, done: false });
    });
  }

  /** @param {any} error */
  function finished(error) {
    outcome = error || null;
    wake();
  }

  // The stream's own ticks come first: a socket, for one, ends its other side in them.
  function wake() {
    if (waiting !== null) queueMicrotask(readAgain);
  }

  function readAgain() {
    var callback = waiting;
    waiting = null;
    if (callback !== null) context.runInAsyncScope(read, null, callback);
  }

  /** @param {any} error @param {NodeCallback} callback */
  function fail(error, callback) {
    outcome = error;
    close();
    callback(error);
  }

  function close() {
    if (!isOpen) return;
    isOpen = false;
    waiting = null;
    if (outcome === undefined || stream._readableState.autoDestroy) return Stream.destroy(stream, null);
    stream.removeListener('readable', wake);
    forget();
  }
}
