/**
 * Something to index for a list pattern: the first items of an iterable, or else the source itself.
 * @param {any} source
 * @param {number} count
 * @returns {any}
 */
function $take(source, count) {
  var list = $items(source), taken = [];
  if (list === source || !$isIterable(list)) return source;
  while (taken.length < count && $more(list)) taken.push($entry(list));
  $close(list);
  return taken;
}
