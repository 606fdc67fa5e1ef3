/**
 * `$resume` for a callback with several values.
 * @param {$Task} task
 * @param {Step} step
 * @param {any} error
 * @param {any} values
 * @returns {void}
 */
function $replay(task, step, error, values) {
  if (task.step !== step) return;
  task.step = function () {
    return step.apply(task, values);
  };
  $resume(task, task.step, error);
}
