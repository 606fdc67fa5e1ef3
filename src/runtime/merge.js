/**
 * An object with the own enumerable properties of each source, apart from those left out.
 * @param {any[]} sources
 * @param {any[]} [leftOut]
 * @returns {object}
 */
function $merge(sources, leftOut) {
  var merged = {};
  // Assigning is quicker, and differs only for `__proto__` and under a frozen prototype.
  var canAssign = typeof Object.assign === 'function' && Object.isExtensible(Object.prototype);
  for (var at = 0; at < sources.length; at++) {
    var source = Object(sources[at]);
    if (canAssign && !leftOut && !Object.prototype.hasOwnProperty.call(source, '__proto__')) {
      Object.assign(merged, source);
      continue;
    }
    /** @type {PropertyKey[]} */
    var keys = Object.keys(source);
    var symbols = Object.getOwnPropertySymbols ? Object.getOwnPropertySymbols(source) : [];
    if (symbols.length) keys = keys.concat(symbols);
    for (var index = 0; index < keys.length; index++) {
      var key = keys[index];
      if (leftOut && leftOut.indexOf(key) >= 0) continue;
      if (Object.prototype.propertyIsEnumerable.call(source, key)) $field(merged, key, source[key]);
    }
  }
  return merged;
}
