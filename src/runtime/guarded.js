/**
 * The callback of a wait in a helper. `rest` gets its result, as a step of the task.
 * @param {$Task} task
 * @param {(result: any) => any} rest
 * @returns {Step}
 */
function $guarded(task, rest) {
  return function step(error, result) {
    if (this !== task) return $resume(task, step, error, result);
    return rest(result);
  };
}
