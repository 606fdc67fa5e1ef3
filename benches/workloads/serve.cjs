// Serves a workload over HTTP, to clients in another process. It takes the arguments of drive.cjs.
const { fork } = require('node:child_process');
const http = require('node:http');
const { addToChecksum, startMeasuring } = require('./cost.cjs');

const [file, style, name, width, calls] = process.argv.slice(2);
const work = require(file)[name];

const server = http.createServer((request, response) => {
  /** @type {(error: Error | null, text: string) => void} */
  const reply = (error, text) => {
    if (error) throw error;
    addToChecksum(text.length);
    response.end(text);
  };
  const id = Number(request.url?.slice(1));
  if (style === 'callback') work(id, __filename, reply);
  else work(id, __filename).then((/** @type {string} */ text) => reply(null, text));
});

server.listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  fork(require.resolve('./load.cjs'), [String(port), width, calls]).on('exit', () =>
    server.close(),
  );
  startMeasuring();
});
