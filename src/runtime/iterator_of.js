/**
 * @param {any} source
 * @returns {any}
 */
function $iteratorOf(source) {
  var iterate = source !== null && source !== undefined && source[$symbol('iterator')];
  if (typeof iterate === 'function') return iterate.call(source);
  // On an ES5 engine, arrays and strings have none.
  var list = $items(source), at = 0;
  if (!$isIterable(list)) throw new TypeError('cannot go through a value that is not iterable');
  return {
    next: function () {
      if (at < list.length) return { value: list[at++], done: false };
      return $more(list) ? { value: list.item, done: false } : { value: undefined, done: true };
    }
  };
}

/**
 * Calls a method of an iterator. Only `next` need be there.
 * @param {any} iterator
 * @param {IteratorMethod} method
 * @param {any} value
 * @returns {any}
 */
function $send(iterator, method, value) {
  if (method === 'next') return iterator.next(value);
  if (iterator[method]) return iterator[method](value);
  if (method === 'return') return { value: value, done: true };
  if (iterator.return) iterator.return();
  throw $cannotThrow();
}

/** @returns {TypeError} */
function $cannotThrow() {
  return new TypeError('the iterator of `yield*` has no `throw` method');
}

/**
 * @param {any} result
 * @returns {IteratorResult<any>}
 */
function $checkResult(result) {
  if (Object(result) !== result) throw new TypeError('an iterator gave a result that is not an object');
  return result;
}
