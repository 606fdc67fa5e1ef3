/**
 * The source of a `|&`, which may turn out to be an async iterable.
 * @param {any} source
 * @returns {any}
 */
function $intake(source) {
  var isAsync = Object(source) === source && !source[$symbol('iterator')] && source[$symbol('asyncIterator')];
  return isAsync ? new $Intake(source) : source;
}

/**
 * Holds one item of a feed, from its arrival until `$fanOut` takes it.
 * @constructor
 * @param {any} source
 */
function $Intake(source) {
  var self = this, isClosed = false;
  /** @type {Feed} */
  var feed;
  /** @type {$Scope | null} */
  var scope;
  /** @type {() => void} */
  var wake;
  /** @type {any} */
  var failure;
  /** @type {IteratorResult<any> | undefined} */
  var arrived;
  this.length = 0;
  // How many have not been answered.
  this.requests = 0;
  /** @type {any} */
  this.item = undefined;

  /** @param {any} error @param {any} [result] */
  function answer(error, result) {
    failure = error;
    arrived = result;
    self.requests--;
    wake();
  }

  /** @type {Pass} */
  var send = function (done) {
    if (isClosed) $closeFeed(feed, true, done);
    else feed.request('next', undefined, done);
  };

  function request() {
    self.requests++;
    send(answer);
  }

  /** @type {(ofPasses: $Scope | null, resume: () => void) => void} */
  this.open = function (ofPasses, resume) {
    scope = ofPasses;
    if (scope) send = scope.overlapping(send);
    wake = resume;
    feed = $openFeed(source);
  };

  this.isReady = function () {
    if (self.requests === 0 && !arrived && !failure) request();
    return self.requests === 0;
  };

  this.more = function () {
    var result = arrived;
    if (!result) throw $unwrap(failure);
    arrived = undefined;
    self.item = result.value;
    return !result.done;
  };

  this.close = function () {
    if (isClosed) return;
    isClosed = true;
    if (scope) scope.shield();
    request();
  };
}
