/**
 * The rest of an object pattern.
 * @param {any} source
 * @param {any[]} keys
 * @returns {object}
 */
function $omit(source, keys) {
  if (source === null || source === undefined) throw new TypeError('cannot take the properties of ' + source);
  return $merge([source], keys.map($propertyKey));
}
