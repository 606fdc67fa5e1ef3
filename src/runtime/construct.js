/**
 * `new`, with a list of arguments.
 * @param {any} constructor
 * @param {any} values
 * @returns {any}
 */
function $construct(constructor, values) {
  /** @type {any} */
  var bound = [null].concat([].slice.call(values));
  return new (Function.prototype.bind.apply(constructor, bound))();
}
