/** @type {any} */
var $Iterator;

/**
 * The object of a generator that never waits.
 * @param {$Generator} generator
 * @param {Step} first
 * @returns {Iterator<any>}
 */
function $iterator(generator, first) {
  generator.resumed = first;
  return new ($Iterator || $defineIterator())(generator);
}

/** @returns {any} */
function $defineIterator() {
  // With it come `map`, `take` and the other helpers of the host's iterators.
  /** @type {any} */
  var list = [];
  var iterate = list[$symbol('iterator')];
  var base = iterate ? Object.getPrototypeOf(Object.getPrototypeOf(iterate.call(list))) : Object.prototype;
  /** @type {Record<IteratorMethod, (this: any, value: any) => any>} */
  var methods = {
    next: function (value) {
      return $advance(this.$generator, this.$generator.resumed, false, value);
    },
    return: function (value) {
      var generator = this.$generator, step = generator.resumed && generator.returned;
      var result = $advance(generator, step || null, false, value);
      return step ? result : { value: value, done: true };
    },
    throw: function (error) {
      return $advance(this.$generator, this.$generator.resumed, true, error);
    }
  };
  return ($Iterator = $generatorClass(base, 'iterator', methods));
}

/**
 * @param {$Generator} generator
 * @param {Step | null} step
 * @param {boolean} failed
 * @param {any} value
 * @returns {{value: any, done: boolean}}
 */
function $advance(generator, step, failed, value) {
  var task = generator.task;
  if (task.state !== 4) throw new TypeError('the generator is already running');
  generator.resumed = null;
  if (step === null) {
    if (failed) throw value;
    return { value: undefined, done: true };
  }
  task.step = step;
  if ($drive(task, failed, value) === 3) throw task.value;
  return { value: task.value, done: generator.resumed === null };
}
