/**
 * Runs `pass` for each item, at most `limit` at a time. Each pass gets a callback that, like a
 * task's, counts once and starts nothing before the pass has returned.
 * @param {any} source
 * @param {any} limit
 * @param {Pass} pass
 * @param {boolean} collects Whether the values of the passes are wanted.
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $fanOut(source, limit, pass, collects, callback) {
  if (typeof limit !== 'number' || !(limit >= 1)) throw new RangeError('limit must be a number of at least 1');
  /** @type {$Intake | null} */
  var intake = null;
  if (source instanceof $Intake) intake = source; // with $intake
  var list = intake || $items(source), size = list.length, wantsKey = pass.length > 3;
  // `$host` stands for a running pass. A source of unknown length must not fill memory with these.
  var results = collects || size > 0 ? new Array(size) : null;
  var task = new $Task(callback), started = 0, running = 0, starting = -1, exhausted = false;
  // Cancellation goes to the passes, and not to the wait for them.
  var scope = task.scope;
  task.scope = null;
  if (scope) pass = scope.overlapping(pass);
  /** @type {any} */
  var failure;
  // The error of the pass that is starting, which one that it throws would replace.
  /** @type {any} */
  var early;
  /** @type {(() => void) | undefined} */
  var release;

  /**
   * Bound to a pass's index, it takes half the memory of a closure.
   * @type {(this: number, error: any, value?: any) => void}
   */
  function end(error, value) {
    'use strict';
    if (results ? results[this] !== $host : this < 0) return $again(advance, error, error);
    if (results) results[this] = collects ? value : undefined;
    running--;
    if (error && this === starting) early = error;
    else if (error) failure = failure || error;
    if (starting < 0 && (!exhausted || running === 0 || error)) $resume(task, advance);
  }

  /** @type {Step} */
  var advance = function () {
    while (!failure && !exhausted && running + 1 <= limit) {
      /** @type {NodeCallback | undefined} */
      var done = undefined;
      starting = started;
      try {
        if (scope !== null) scope.check();
        if (intake !== null && !intake.isReady()) break; // with $intake
        exhausted = started >= size && !(intake ? intake.more() : $more(list));
        if (!exhausted) {
          if (results) results[started] = $host;
          started++;
          running++;
          done = results ? end.bind(starting) : $endOnce(end, starting);
          pass(done, size ? list[starting] : list.item, starting, wantsKey && $keyText(list, starting));
        }
      } catch (error) {
        if (done) done(null);
        early = $wrap(error);
      }
      failure = failure || early;
    }
    if (failure && intake) intake.close();
    else if (failure) $abandon(list, failure);
    starting = -1;
    if (running > 0 || (intake && intake.requests > 0)) {
      if (failure && !release) release = $hold($unwrap(failure));
      return $wait(task, advance);
    }
    if (release) release();
    if (failure) throw failure;
    return collects ? results : null;
  };

  if (intake) intake.open(scope, $resume.bind(null, task, advance)); // with $intake
  $start(task, advance);
}

/**
 * @param {(this: number, error: any, value: any) => void} end
 * @param {number} index
 * @returns {NodeCallback}
 */
function $endOnce(end, index) {
  return function (error, value) {
    var ended = index;
    index = -1;
    end.call(ended, error, value);
  };
}
