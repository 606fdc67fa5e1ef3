/**
 * A path that an included file loads, as the entry file sees it.
 * @param {string} folder
 * @param {any} path
 * @returns {any}
 */
function $moved(folder, path) {
  return typeof path === 'string' && /^\.\.?\//.test(path) ? folder + '/' + path : path;
}
