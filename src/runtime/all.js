/**
 * @param {((done: NodeCallback) => void)[]} passes
 * @param {NodeCallback} callback
 * @returns {void}
 */
function $all(passes, callback) {
  $fanOut(passes, Infinity, function (done, pass) {
    pass(done);
  }, [], callback);
}
