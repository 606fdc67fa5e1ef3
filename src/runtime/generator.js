// A generator runs its task once for each `next`. To the driver a `yield` is a return, which has
// noted where to go on.

/** @typedef {'next' | 'return' | 'throw'} IteratorMethod */

/** @constructor */
function $Generator() {
  this.task = new $Task($host);
  this.task.state = 4;
  /** @type {Step | null} What follows the `yield`. Null while it runs, and once it has ended. */
  this.resumed = null;
  /** @type {Step | undefined} A `return` at the `yield`, if that has anything to clean up. */
  this.returned = undefined;
}

/**
 * @param {$Generator} generator
 * @param {any} value
 * @param {Step} resumed
 * @param {Step} [returned]
 * @returns {any}
 */
function $yield(generator, value, resumed, returned) {
  generator.resumed = resumed;
  generator.returned = returned;
  return value;
}

/**
 * The class of the objects of one kind of generator.
 * @param {object | null} base
 * @param {'iterator' | 'asyncIterator'} kind
 * @param {Record<string, Function>} methods
 * @returns {any}
 */
function $generatorClass(base, kind, methods) {
  /** @this {any} @param {any} generator */
  function Generator(generator) {
    this.$generator = generator;
  }
  var prototype = (Generator.prototype = Object.create(base));
  /** @param {any} key @param {any} value */
  function define(key, value) {
    Object.defineProperty(prototype, key, { value: value, writable: true, configurable: true });
  }
  for (var name in methods) define(name, methods[name]);
  define($symbol('toStringTag'), kind === 'iterator' ? 'Generator' : 'AsyncGenerator');
  define($symbol(kind), $itself);
  return Generator;
}

/**
 * @this {any}
 * @returns {any}
 */
function $itself() {
  return this;
}
