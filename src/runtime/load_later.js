/**
 * `import(path)` of a module that `load` requires.
 * @param {(path: any) => any} load
 * @param {string} [path]
 * @returns {Promise<any>}
 */
function $loadLater(load, path) {
  return Promise.resolve(path).then(load);
}
