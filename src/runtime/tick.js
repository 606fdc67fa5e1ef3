/**
 * @param {() => void} callback
 * @returns {void}
 */
function $tick(callback) {
  if (typeof process === 'object' && process && process.nextTick) process.nextTick(callback);
  else if (typeof queueMicrotask === 'function') queueMicrotask(callback);
  else if (typeof Promise === 'function') Promise.resolve().then(callback);
  else setTimeout(callback, 0);
}
