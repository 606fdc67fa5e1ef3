/** @type {Record<string, any> | undefined} */
var $textsBySite;

/**
 * The first argument of a template's tag, which is the same object each time that its place runs.
 * @param {number | string} site
 * @param {(string | undefined)[]} cooked
 * @param {string[]} [raw] If they differ.
 * @returns {any}
 */
function $texts(site, cooked, raw) {
  var known = $textsBySite || ($textsBySite = {});
  if (!known[site]) {
    Object.defineProperty(cooked, 'raw', { value: Object.freeze(raw || cooked.slice()) });
    known[site] = Object.freeze(cooked);
  }
  return known[site];
}
