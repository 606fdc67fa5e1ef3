/**
 * `$start` for a function without `%%`. It gives what it returns, or once it suspends a promise.
 * @param {$Task} task
 * @param {Step} step
 * @returns {any}
 */
function $launch(task, step) {
  $start(task, step);
  return task.step === null ? task.value : $promise(task);
}
