/**
 * Takes the items of a list pattern one at a time, so that a default can run between two.
 * @param {any} source
 * @returns {{list: any, next: () => any, rest: () => any[]}}
 */
function $puller(source) {
  var list = $items(source), index = 0;
  var isLazy = list !== source && $isIterable(list);
  return {
    list: list,
    next: function () {
      if (!isLazy) return source[index++];
      return $more(list) ? $entry(list) : undefined;
    },
    rest: function () {
      if (!isLazy) return $spread(source).slice(index);
      var items = [];
      while ($more(list)) items.push($entry(list));
      return items;
    }
  };
}
