/**
 * Python's slice. A bound that is `null` or `undefined` is left out.
 * @param {any} source
 * @param {any} from
 * @param {any} to
 * @param {any} step
 * @returns {any}
 */
function $slice(source, from, to, step) {
  step = step < 0 ? Math.ceil(step) : Math.floor(step);
  if (!step || step === 1) return source.slice(from, to === null ? undefined : to);
  var size = source.length, lowest = step < 0 ? -1 : 0, highest = size + lowest, items = [];
  /**
   * @param {any} index
   * @param {number} fallback
   */
  function bound(index, fallback) {
    if (index === undefined || index === null) return fallback;
    index = (index < 0 ? Math.ceil(index) : Math.floor(index)) || 0;
    return Math.max(lowest, Math.min(highest, index < 0 ? index + size : index));
  }
  var end = bound(to, step < 0 ? lowest : highest);
  for (var at = bound(from, step < 0 ? highest : lowest); step < 0 ? at > end : at < end; at += step) {
    items.push(source[at]);
  }
  return typeof source === 'string' ? items.join('') : items;
}
