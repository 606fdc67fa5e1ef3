// Clients for serve.cjs, which each keep a connection and ask again as soon as they have an answer.
// Arguments: the port, the number of clients, and the number of requests in all.
const net = require('node:net');

const [port, width, calls] = process.argv.slice(2).map(Number);

for (let id = 0; id < width; id++) {
  const socket = net.connect(port, '127.0.0.1');
  let left = calls / width;
  const ask = () =>
    left-- > 0 ? socket.write(`GET /${id} HTTP/1.1\r\nHost: a\r\n\r\n`) : socket.end();
  // An answer is small enough to come in one piece.
  socket.on('data', ask);
  ask();
}
