// An editor's side of the Language Server Protocol, for the tests and the benchmark.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { pathToFileURL } from 'node:url';

export class Client extends EventEmitter {
  /** @type {Map<string, any[]>} The latest of each URI. */
  diagnostics = new Map();
  #input = Buffer.alloc(0);
  #lastId = 0;

  /** @param {string[]} command */
  constructor([program, ...words]) {
    super();
    this.child = spawn(program, words, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.child.setMaxListeners(Infinity);
    this.exited = once(this.child, 'exit').then(([status]) => status);
    this.child.stdout.on('data', (data) => this.#receive(data));
  }

  /** @param {Buffer} data */
  #receive(data) {
    this.#input = Buffer.concat([this.#input, data]);
    for (;;) {
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(this.#input.toString('latin1', 0, 40));
      const end = header ? header[0].length + Number(header[1]) : Infinity;
      if (!header || this.#input.length < end) return;
      const message = JSON.parse(this.#input.toString('utf8', header[0].length, end));
      this.#input = this.#input.subarray(end);
      if (message.method === 'textDocument/publishDiagnostics')
        this.diagnostics.set(message.params.uri, message.params.diagnostics);
      this.emit(message.method ?? `reply ${message.id}`, message);
    }
  }

  /** @param {object} message */
  send(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  /**
   * @param {string} method
   * @param {unknown} [params]
   */
  notify(method, params) {
    this.send({ method, params });
  }

  /**
   * @param {string} method
   * @param {unknown} [params]
   * @returns {Promise<any>}
   */
  request(method, params) {
    const id = ++this.#lastId;
    this.send({ id, method, params });
    return new Promise((resolve, reject) => {
      const onExit = () => reject(new Error(`the server ended on ${method}`));
      this.child.once('exit', onExit);
      this.once(`reply ${id}`, ({ result, error }) => {
        this.child.off('exit', onExit);
        if (error) reject(Object.assign(new Error(error.message), { code: error.code }));
        else resolve(result);
      });
    });
  }

  /**
   * @param {string} folder
   * @param {object} [capabilities]
   */
  async start(folder, capabilities = {}) {
    const rootUri = pathToFileURL(folder).href;
    const answer = await this.request('initialize', { rootUri, capabilities });
    this.notify('initialized', {});
    return answer.capabilities;
  }

  async stop() {
    await this.request('shutdown');
    this.notify('exit');
    return this.exited;
  }
}
