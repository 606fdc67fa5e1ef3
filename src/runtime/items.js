/**
 * What a loop goes through: the source itself if it is indexed, else a cursor.
 * @param {any} source
 * @returns {any}
 */
function $items(source) {
  if (Array.isArray(source) || typeof source === 'string') return source;
  var isView = typeof ArrayBuffer === 'function' && ArrayBuffer.isView(source);
  return isView && 'length' in source ? source : new $Cursor(source);
}

/**
 * @constructor
 * @param {any} source
 */
function $Cursor(source) {
  var isObject = Object(source) === source;
  var iterate = isObject && typeof Symbol === 'function' && source[Symbol.iterator];
  this.length = 0;
  this.count = 0;
  this.source = source;
  this.isMap = typeof Map === 'function' && (source instanceof Map || Object.prototype.toString.call(source) === '[object Map]');
  this.iterator = typeof iterate === 'function' ? iterate.call(source) : null;
  this.keys = isObject && !this.iterator ? Object.keys(source) : [];
  /** @type {any} */
  this.key = this.item = undefined;
}

/**
 * @param {any} list
 * @returns {boolean}
 */
function $more(list) {
  if (!(list instanceof $Cursor)) return false;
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
  list.key = list.isMap ? value[0] : '' + list.count++;
  list.item = list.isMap ? value[1] : value;
  list.iterator = iterator;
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
