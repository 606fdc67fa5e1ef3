/**
 * @param {((done: NodeCallback) => void)[]} passes
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $all(passes, callback) {
  $fanOut(passes, Infinity, $runElement, true, callback);
}

/** @type {Pass} */
function $runElement(done, pass) {
  pass(done);
}
