/**
 * What `x.constructor(…)` calls. Called on one of its instances, a class would set that one up again.
 * @param {any} value
 * @returns {any}
 */
function $constructorOf(value) {
  var constructor = value.constructor;
  if (typeof constructor !== 'function') return constructor;
  if (!constructor.prototype || !(value instanceof constructor)) return constructor.bind(value);
  return function () {
    return $construct(constructor, arguments);
  };
}
