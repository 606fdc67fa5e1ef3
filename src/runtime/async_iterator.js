/**
 * @typedef {{method: IteratorMethod, value: any, callback: NodeCallback, next: Queued | null}} Queued
 */

/**
 * The feed of a generator that waits. It serves one request at a time.
 * @constructor
 * @param {$Generator} generator
 */
function $GeneratorFeed(generator) {
  this.generator = generator;
  this.isBusy = false;
  /** @type {any} That of the request being served. */
  this.callback = null;
  /** @type {Queued | null} */
  this.first = null;
  /** @type {Queued | null} */
  this.last = null;
  this.isDraining = false;
  this.request = $request;
}

/** @type {any} */
var $AsyncIterator;

/**
 * The object of a generator that waits.
 * @param {$Generator} generator
 * @param {Step} first
 * @returns {AsyncIterator<any>}
 */
function $asyncIterator(generator, first) {
  var feed = new $GeneratorFeed(generator);
  generator.resumed = first;
  generator.task.callback = function (error, value) {
    $answer(feed, error, value);
  };
  return new ($AsyncIterator || $defineAsyncIterator())(feed);
}

/** @returns {any} */
function $defineAsyncIterator() {
  /** @type {Record<string, (this: any, value: any) => any>} */
  var methods = { next: promising('next'), return: promising('return'), throw: promising('throw') };
  // Compiled files read it through callbacks, unless the program has replaced a method.
  methods.$feed = function () {
    var isWhole = this.next === methods.next && this.return === methods.return && this.throw === methods.throw;
    return isWhole ? this.$generator : null;
  };

  /**
   * @param {IteratorMethod} method
   * @returns {(this: any, value: any) => any}
   */
  function promising(method) {
    return function (value) {
      /** @type {{callback?: NodeCallback}} */
      var caller = {};
      var promise = $promise(caller);
      this.$generator.request(method, value, caller.callback);
      return promise;
    };
  }

  return ($AsyncIterator = $generatorClass(Object.prototype, 'asyncIterator', methods));
}

/**
 * @this {$GeneratorFeed}
 * @param {IteratorMethod} method
 * @param {any} value
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $request(method, value, callback) {
  if (!this.isBusy && this.first === null) return $serve(this, method, value, callback);
  var queued = { method: method, value: value, callback: callback, next: null };
  if (this.first === null || this.last === null) this.first = queued;
  else this.last.next = queued;
  this.last = queued;
}

/**
 * @param {$GeneratorFeed} feed
 * @param {IteratorMethod} method
 * @param {any} value
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $serve(feed, method, value, callback) {
  var generator = feed.generator, task = generator.task, resumed = generator.resumed;
  feed.isBusy = true;
  feed.callback = callback;
  generator.resumed = null;
  if (callback.$scope) callback.$scope.adopt(task, $resume, feed);
  if (resumed === null) task.handler = null;
  task.step = method === 'return' ? $returning(task, resumed && generator.returned) : resumed || $host;
  var failed = method === 'throw', scope = task.scope;
  // A bound of its own was reached while it stood at the `yield`. A `return` leaves that anyway.
  if (scope !== null && method === 'return') {
    scope.pending = null;
    scope.cancellation = callback.cancellation || scope.cancellation;
  }
  if (scope !== null && scope.pending !== null && resumed !== null && method === 'next') {
    failed = true;
    value = scope.pending.reason;
    scope.shield();
  }
  var outcome = $drive(task, failed, value);
  if (outcome !== 0) $report(task, outcome);
}

/**
 * @param {$Task} task
 * @param {Step | null | undefined} returned
 * @returns {Step}
 */
function $returning(task, returned) {
  /** @param {any} value */
  function leave(value) {
    return returned ? returned(value) : value;
  }
  return function (value) {
    return $isThenable(value) ? $await(task, value, $guarded(task, leave)) : leave(value);
  };
}

/**
 * @param {$GeneratorFeed} feed
 * @param {any} error
 * @param {any} value
 * @returns {void}
 */
function $answer(feed, error, value) {
  var callback = feed.callback;
  feed.isBusy = false;
  feed.callback = null;
  try {
    if (error) callback(error);
    else callback(null, { value: value, done: feed.generator.resumed === null });
  } finally {
    if (feed.first !== null && !feed.isDraining) $serveQueue(feed);
  }
}

/**
 * @param {$GeneratorFeed} feed
 * @returns {void}
 */
function $serveQueue(feed) {
  feed.isDraining = true;
  while (!feed.isBusy && feed.first !== null) {
    var queued = feed.first;
    feed.first = queued.next;
    try {
      $serve(feed, queued.method, queued.value, queued.callback);
    } catch (error) {
      $raise(error);
    }
  }
  feed.isDraining = false;
}
