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
  if (base) {
    constructor.prototype = Object.create(base.prototype);
    define('constructor', constructor);
    if (Object.setPrototypeOf) Object.setPrototypeOf(constructor, base);
    else for (var key in base) if (key !== 'prototype') constructor[key] = base[key];
  }
  Object.keys(methods).forEach(function (name) {
    define(name, methods[name]);
  });
  return constructor;
}
