// Runs a program in a worker, where it cannot reach the page and can always be stopped.

/**
 * Gives the function that stops it.
 * @param {string} code
 * @param {(text: string) => void} print
 */
export function runInWorker(code, print) {
  // A worker made from a blob keeps the page's security policy, and so reaches no other host.
  const url = URL.createObjectURL(
    new Blob([`(() => {${WORKER_HOST}})();\n(function () {${code.replace(/^#!/, '//')}\n})();`], {
      type: 'text/javascript',
    }),
  );
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => print(String(data));
  worker.onerror = ({ message }) => print(`${message}\n`);
  return () => {
    worker.terminate();
    worker.onmessage = null;
    URL.revokeObjectURL(url);
  };
}
