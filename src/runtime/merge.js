/**
 * An object with the own enumerable properties of each source, apart from those left out.
 * @param {any[]} sources
 * @param {any[]} [leftOut]
 * @returns {object}
 */
function $merge(sources, leftOut) {
  var merged = {};
  sources.forEach(function (source) {
    var object = Object(source);
    /** @type {PropertyKey[]} */
    var keys = Object.keys(object);
    if (Object.getOwnPropertySymbols) keys = keys.concat(Object.getOwnPropertySymbols(object));
    keys.forEach(function (key) {
      var isWanted = !leftOut || leftOut.indexOf(key) < 0;
      if (isWanted && Object.prototype.propertyIsEnumerable.call(object, key)) $field(merged, key, object[key]);
    });
  });
  return merged;
}
