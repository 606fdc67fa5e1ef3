/**
 * What a loop goes through: the source itself if it is indexed, else a cursor.
 * @param {any} source
 * @returns {any}
 */
function $items(source) {
  if (Array.isArray(source)) return source;
  var isView = typeof ArrayBuffer === 'function' && ArrayBuffer.isView(source);
  return isView && 'length' in source ? source : new $Cursor(source);
}

/**
 * A well-known symbol, or on an engine without it the key that our generators have instead.
 * @param {'iterator' | 'asyncIterator' | 'toStringTag'} name
 * @returns {any}
 */
function $symbol(name) {
  return (typeof Symbol === 'function' && Symbol[name]) || '@@' + name;
}

/**
 * @constructor
 * @param {any} source
 */
function $Cursor(source) {
  var isObject = Object(source) === source;
  var iterate = isObject && source[$symbol('iterator')];
  if (typeof iterate !== 'function') $refuseMistake(source);
  this.length = 0;
  this.count = 0;
  // In a string, where the next code point starts.
  this.offset = 0;
  this.source = source;
  this.isMap = isObject && typeof Map === 'function' && (source instanceof Map || source[Symbol.toStringTag] === 'Map');
  this.iterator = typeof iterate === 'function' ? iterate.call(source) : null;
  this.keys = isObject && !this.iterator ? Object.keys(source) : [];
  /** @type {any} */
  this.key = this.item = undefined;
}

/**
 * These have no items, or only private fields, so going through one would hide a mistake.
 * @param {any} source
 * @returns {void}
 */
function $refuseMistake(source) {
  var kind = typeof source, advice;
  if (kind === 'number' || kind === 'bigint') advice = 'a number: to count, write `for i range n`';
  else if (kind === 'boolean') advice = 'a boolean: for no items, write `items if condition else []`';
  else if (Object(source) !== source) return;
  else if (typeof source.then === 'function') advice = 'a promise: write `await` before it';
  else if (source[$symbol('asyncIterator')]) advice = 'a stream or another async iterable: write `for await x in source`';
  if (advice) throw new TypeError('cannot go through ' + advice);
}

/**
 * @param {any} list
 * @returns {boolean}
 */
function $more(list) {
  if (!(list instanceof $Cursor)) return false;
  if (typeof list.source === 'string') return $moreText(list);
  var iterator = list.iterator;
  if (!iterator) {
    if (list.count >= list.keys.length) return false;
    list.key = list.keys[list.count++];
    list.item = list.source[list.key];
    return true;
  }
  // An iterator that has ended or thrown is not to be closed.
  list.iterator = null;
  var next = iterator.next();
  if (next.done) return false;
  var value = next.value;
  list.key = list.isMap ? value[0] : list.count++;
  list.item = list.isMap ? value[1] : value;
  list.iterator = iterator;
  return true;
}

/**
 * @param {$Cursor} cursor
 * @returns {boolean}
 */
function $moreText(cursor) {
  var text = cursor.source, start = cursor.offset;
  if (start >= text.length) return false;
  var isPair = text.charCodeAt(start) >> 10 === 0x36 && text.charCodeAt(start + 1) >> 10 === 0x37;
  cursor.offset += isPair ? 2 : 1;
  cursor.key = cursor.count++;
  cursor.item = isPair ? text.slice(start, start + 2) : text[start];
  return true;
}

/**
 * @param {any} list
 * @returns {void}
 */
function $close(list) {
  var iterator = list instanceof $Cursor && list.iterator;
  if (!iterator) return;
  list.iterator = null;
  if (iterator.return) iterator.return();
}

/**
 * Closes a list that `error` interrupted. As in `for…of`, that error wins over one from closing.
 * @param {any} list
 * @param {any} error
 * @returns {any}
 */
function $abandon(list, error) {
  try {
    $close(list);
  } catch (ignored) {
    return error;
  }
  return error;
}
