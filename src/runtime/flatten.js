/**
 * `concat`, for more lists than a call can take.
 * @param {any[][]} lists
 * @returns {any[]}
 */
function $flatten(lists) {
  /** @type {any[]} */
  var items = [];
  lists.forEach(function (list) {
    for (var at = 0; at < list.length; at++) items.push(list[at]);
  });
  return items;
}
