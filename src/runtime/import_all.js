/**
 * Runs a file's imports. If one of them takes a function of this file meanwhile, they are run again
 * first: `require` then gives the unfinished modules, as an ES module would have them.
 * @param {Record<string, any>} exported
 * @param {() => void} load
 * @returns {void}
 */
function $importAll(exported, load) {
  var names = Object.keys(exported), isRestored = false;
  var values = names.map(function (name) {
    var value = exported[name];
    Object.defineProperty(exported, name, { get: take });
    return value;

    function take() {
      restore();
      load();
      return value;
    }
  });
  load();
  restore();

  function restore() {
    if (isRestored) return;
    isRestored = true;
    names.forEach(function (name, index) {
      Object.defineProperty(exported, name, { value: values[index], writable: true });
    });
  }
}
