/**
 * `import.meta` outside an ES module. A page names its script only while that first runs.
 * @returns {object}
 */
function $importMeta() {
  if (typeof module !== 'object' || !module.filename) {
    /** @type {any} */
    var host = globalThis;
    var script = host.document && host.document.currentScript;
    return { url: (script && script.src) || (host.location && host.location.href) };
  }
  var url = require('url'), own = url.pathToFileURL(module.filename).href;
  return {
    url: own,
    filename: module.filename,
    dirname: module.path,
    /** @param {string} path */
    resolve: function (path) {
      if (/^\.{0,2}\//.test(path)) return new url.URL(path, own).href;
      if (require('module').isBuiltin(path)) return path.replace(/^(node:)?/, 'node:');
      return url.pathToFileURL(require.resolve(path)).href;
    }
  };
}
