/**
 * A cursor's item as JavaScript has it: of a `Map`, the key and the value.
 * @param {$Cursor} cursor
 * @returns {any}
 */
function $entry(cursor) {
  return cursor.isMap ? [cursor.key, cursor.item] : cursor.item;
}

/**
 * @param {any} list What `$items` has just given.
 * @returns {boolean}
 */
function $isIterable(list) {
  return !(list instanceof $Cursor) || !!list.iterator || typeof list.source === 'string';
}
