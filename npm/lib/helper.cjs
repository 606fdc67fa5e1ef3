// A script that runs in a thread of its own, so that the compiler can wait for its answers.
'use strict';

const threads = require('node:worker_threads');

/** @param {{script: string, port: threads.MessagePort, answered: Int32Array}} data */
function serve({ script, port, answered }) {
  const load = (/** @type {string} */ url) => import(url);
  const answer = new Function('builtin', 'load', script)(require, load);
  let last = Promise.resolve();
  port.on('message', (line) => {
    last = last.then(async () => {
      port.postMessage(await answer(line));
      Atomics.add(answered, 0, 1);
      Atomics.notify(answered, 0);
    });
  });
}

class Helper {
  #answered = new Int32Array(new SharedArrayBuffer(4));
  #received = 0;
  #port;
  #worker;

  /** @param {string} script */
  constructor(script) {
    const { port1, port2 } = new threads.MessageChannel();
    const workerData = { script, port: port2, answered: this.#answered };
    this.#port = port1;
    this.#worker = new threads.Worker(__filename, { workerData, transferList: [port2] });
    this.#worker.unref();
  }

  /** @param {string} line */
  send(line) {
    this.#port.postMessage(line);
  }

  /**
   * @param {number} milliseconds
   * @returns {string | undefined}
   */
  receive(milliseconds) {
    Atomics.wait(this.#answered, 0, this.#received, milliseconds);
    const answer = threads.receiveMessageOnPort(this.#port);
    if (answer) this.#received++;
    return answer?.message;
  }

  stop() {
    this.#worker.terminate();
  }
}

if (require.main === module && !threads.isMainThread) serve(threads.workerData);
module.exports = { Helper };
