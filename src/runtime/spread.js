/**
 * The items of an iterable as they are now, in a new array without holes.
 * @param {any} source
 * @returns {any[]}
 */
function $spread(source) {
  var list = $items(source), items = [];
  if (!$isIterable(list)) throw new TypeError('cannot spread a value that is not iterable');
  for (var at = 0; at < list.length; at++) items.push(list[at]);
  while ($more(list)) items.push($entry(list));
  return items;
}
