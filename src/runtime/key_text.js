/**
 * `$k`: the key of a `Map`'s item, and otherwise the key as a string.
 * @param {any} list
 * @param {number} index
 * @returns {any}
 */
function $keyText(list, index) {
  if (!(list instanceof $Cursor)) return '' + index;
  return list.isMap ? list.key : '' + list.key;
}
