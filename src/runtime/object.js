/**
 * An object literal in which `__proto__` is a key like any other.
 * @param {any[]} entries Keys and values in turn.
 * @returns {object}
 */
function $object(entries) {
  var object = {};
  for (var at = 0; at < entries.length; at += 2) $field(object, $propertyKey(entries[at]), entries[at + 1]);
  return object;
}
