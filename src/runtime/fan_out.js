/**
 * Runs `pass` for each item, at most `limit` at a time. Each pass gets a callback that, like a
 * task's, counts once and starts nothing before the pass has returned.
 * @param {any} source
 * @param {any} limit
 * @param {(done: NodeCallback, item: any, index: number, key: any) => void} pass
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $fanOut(source, limit, pass, callback) {
  if (typeof limit !== 'number' || !(limit >= 1)) throw new RangeError('limit must be a number of at least 1');
  var list = $items(source), size = list.length, wantsKey = pass.length > 3;
  var started = 0, running = 0, starting = -1, exhausted = false;
  /** @type {any[]} */
  var results = [];
  /** @type {any} */
  var failure;
  // The error of the pass that is starting, which one that it throws would replace.
  /** @type {any} */
  var early;

  /** @param {number} index */
  function ending(index) {
    /** @type {NodeCallback} */
    return function (error, value) {
      var ended = index;
      if (ended < 0) return;
      index = -1;
      running--;
      if (!error) results[ended] = value;
      else if (ended === starting) early = error;
      else failure = failure || error;
      if (starting < 0 && (!exhausted || running === 0)) advance();
    };
  }

  function advance() {
    while (!failure && !exhausted && running + 1 <= limit) {
      /** @type {NodeCallback | undefined} */
      var done = undefined;
      starting = started;
      try {
        exhausted = started >= size && !$more(list);
        if (!exhausted) {
          results[started++] = undefined;
          running++;
          done = ending(starting);
          if (size) pass(done, list[starting], starting, wantsKey && '' + starting);
          else pass(done, list.item, starting, list.key);
        }
      } catch (error) {
        if (done) done(null);
        early = $wrap(error);
      }
      failure = failure || early;
    }
    if (failure) $abandon(list, failure);
    starting = -1;
    if (running === 0) callback(failure, results);
  }

  advance();
}
