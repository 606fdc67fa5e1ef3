/** @returns {{opened: Promise<void>, open: () => void}} */
function $latch() {
  /** @type {any} */
  var latch = {};
  latch.opened = new Promise(function (resolve) {
    latch.open = resolve;
  });
  return latch;
}
