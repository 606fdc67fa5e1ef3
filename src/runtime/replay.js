/**
 * `$resume` for a callback that takes other values than one result.
 * @param {$Task} task
 * @param {Step} step
 * @param {any} error
 * @param {any} values
 * @param {OpenCalls | null} [open] If the rest is to run inside the callback.
 * @returns {void}
 */
function $replay(task, step, error, values, open) {
  if (task.step !== step) return $again(step, error, values[0]);
  task.step = function () {
    return step.apply(task, values);
  };
  try {
    if (open) return open.run(task, error); // with $enter
    $resume(task, task.step, error);
  } catch (thrown) {
    step.thrown = [thrown];
    throw thrown;
  }
}
