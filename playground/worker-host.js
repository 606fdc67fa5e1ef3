// Stands before the program in its worker, after the embedded engine's format.js.

/** A program that prints without end must not flood the page. */
let linesLeft = 2000;

/** @param {unknown[]} values */
function printLine(...values) {
  if (linesLeft > 0)
    postMessage(--linesLeft ? formatLine(values) : '… the rest of the output is not shown\n');
}

Object.assign(console, {
  log: printLine,
  info: printLine,
  debug: printLine,
  warn: printLine,
  error: printLine,
});
Object.assign(globalThis, {
  exports: {},
  require(/** @type {string} */ name) {
    throw new Error(
      `the module '${name}' needs Node, so this program cannot run in the playground`,
    );
  },
});
addEventListener('error', (event) => {
  event.preventDefault();
  printLine(`Uncaught ${event.error instanceof Error ? event.error : inspectValue(event.error)}`);
});
addEventListener('unhandledrejection', (event) => reportError(event.reason));
