/**
 * @param {any} constructor
 * @param {any} methods
 * @param {any} [base]
 * @returns {any}
 */
function $class(constructor, methods, base) {
  /**
   * @param {string} name
   * @param {any} value
   */
  function define(name, value) {
    Object.defineProperty(constructor.prototype, name, { value: value, writable: true, configurable: true });
  }
  /** @param {any} owner */
  function inherit(owner) {
    Object.getOwnPropertyNames(owner).forEach(function (name) {
      if (name in constructor) return;
      var property = Object(Object.getOwnPropertyDescriptor(owner, name));
      property.configurable = true;
      Object.defineProperty(constructor, name, property);
    });
  }
  if (base) {
    constructor.prototype = Object.create(base.prototype);
    define('constructor', constructor);
    if (Object.setPrototypeOf) Object.setPrototypeOf(constructor, base);
    else for (var owner = base; owner && owner !== Function.prototype; owner = Object.getPrototypeOf(owner)) inherit(owner);
  }
  Object.keys(methods).forEach(function (name) {
    define(name, methods[name]);
  });
  return constructor;
}
