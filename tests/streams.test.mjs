// `for await` beside the engine's own, on real sources. ASYNCIFY names the compiler.
import assert from 'node:assert/strict';
import { AsyncLocalStorage, createHook } from 'node:async_hooks';
import { execFileSync } from 'node:child_process';
import { EventEmitter, on, once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import readline from 'node:readline';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

const SOURCE = `
export func each(source, body, %%)
    for await item in source
        if await body(item)
            break
export func overlapping(source, body, %%)
    source limit 1 |& await body($)
export func bounded(source, bound, %%)
    within bound
        for await item in source
            0
export func count(source, %%)
    total: 0
    for await item in source
        total += 1
    return total
export func* numbers(count)
    for n range count
        setImmediate(%)
        yield n
`;
// Twice, since one file must be able to read the generators of another.
const [ours, other] = [{}, {}];
const code = execFileSync(process.env.ASYNCIFY, { input: SOURCE, encoding: 'utf8' });
for (const exports of [ours, other]) new Function('exports', code)(exports);

async function native(source, body) {
  for await (const item of source) if (await body(item)) break;
}

async function listening(t, server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections?.());
  return { host: '127.0.0.1', port: server.address().port };
}

async function responseTo(t, handler) {
  const address = await listening(t, http.createServer(handler));
  return (await once(http.get(address), 'response'))[0].setEncoding('utf8');
}

function holding(items, options) {
  const stream = new Readable({ objectMode: true, read() {}, ...options });
  items.forEach((item) => stream.push(item));
  return stream;
}

const fails = () => Promise.reject(new Error('from the body'));
const stops = () => true;

// Each makes a source, and may give a body.
const SCENARIOS = {
  'a file': () => [fs.createReadStream(import.meta.filename, { highWaterMark: 1 << 20 })],
  'a missing file': () => [fs.createReadStream(`${import.meta.filename}.absent`)],
  'a file left early': () => [fs.createReadStream(import.meta.filename), stops],
  'a body that throws': () => [holding([1, 2]), fails],
  'an error while the body waits'() {
    const stream = holding([1, 2, 3]);
    return [stream, () => sleep(5, false, void stream.destroy(new Error('cut')))];
  },
  'a premature close'() {
    const stream = holding([1]);
    return [stream, () => void setTimeout(() => stream.destroy(), 5)];
  },
  async 'a stream that has ended'() {
    const stream = holding([null]).resume();
    await once(stream, 'close');
    return [stream];
  },
  async 'a stream that has failed'() {
    const stream = holding([1]).destroy(new Error('earlier'));
    await once(stream, 'error');
    return [stream];
  },
  'no autoDestroy, to its end': () => [holding([1, null], { autoDestroy: false })],
  'no autoDestroy, left early': () => [holding([1, 2], { autoDestroy: false }), stops],
  'a read that throws': () => [holding([], { read: () => JSON.parse('') })],
  'promises as items': () => [holding([Promise.resolve(1), { then: (_, no) => no('refused') }])],
  'falsy items': () => [holding([0, '', false, undefined, null])],
  'many items at once': () => [holding([...Array(1000).keys(), null])],
  'a duplex whose other side stays open': () => [new PassThrough().setEncoding('utf8').end('a')],
  'an iterator that spares the stream': () => [
    holding([1, 2]).iterator({ destroyOnReturn: false }),
    stops,
  ],
  'a stream with an iterator of its own'() {
    const own = { [Symbol.asyncIterator]: () => ours.numbers(2) };
    return [Object.assign(holding(['unseen']), own)];
  },
  async 'a socket'(t) {
    const server = net.createServer((socket) => socket.end('hello'));
    return [net.connect(await listening(t, server)).setEncoding('utf8')];
  },
  async 'a socket that is reset'(t) {
    const server = net.createServer((socket) => setTimeout(() => socket.resetAndDestroy(), 20));
    return [net.connect(await listening(t, server))];
  },
  'an HTTP body': async (t) => [await responseTo(t, (_, response) => response.end('body'))],
  'an HTTP body left early': async (t) => [
    await responseTo(t, (_, response) => response.write('part')),
    stops,
  ],
  async 'an HTTP body that is cut off'(t) {
    let served;
    const body = await responseTo(t, (_, response) => (served = response).write('part'));
    return [body, () => void served.destroy()];
  },
  readline: () => [readline.createInterface({ input: Readable.from(['a\r\nb', 'c\n\nd']) })],
  'a web stream': () => [new Blob(['web']).stream()],
  'a web stream left early': () => [Readable.toWeb(holding([1, 2])), stops],
  'events.on'() {
    const emitter = new EventEmitter();
    const events = on(emitter, 'tick');
    emitter.emit('tick', 1);
    return [events, () => void setTimeout(() => emitter.emit('error', new Error('emitted')))];
  },
  'a generator of another file': () => [other.numbers(3)],
  'a string': () => ['a😀'],
  'a Map': () => [new Map([[1, 2]])],
  'a plain object': () => [{ a: 1 }],
  null: () => [null],
};

async function observed(t, scenario, loop) {
  const [source, body] = await scenario(t);
  const items = [];
  const ending = await loop(source, (item) => (items.push(item), body?.(item))).then(
    () => 'ended',
    (error) => (error instanceof TypeError ? 'TypeError' : `${error.code} ${error}`),
  );
  const isDestroyed = source?.destroyed;
  await sleep(10);
  const listeners = ['readable', 'error'].map((event) => source?.listenerCount?.(event));
  return {
    items,
    ending,
    isDestroyed,
    listeners,
    cause: source?.errored?.name,
    locked: source?.locked,
  };
}

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  test(name, async (t) => {
    assert.deepEqual(await observed(t, scenario, ours.each), await observed(t, scenario, native));
  });
}

for (const name of ['a missing file', 'a body that throws', 'a socket', 'readline', 'events.on']) {
  test(`|& over ${name}`, async (t) => {
    const expected = await observed(t, SCENARIOS[name], native);
    assert.deepEqual(await observed(t, SCENARIOS[name], ours.overlapping), expected);
  });
}

test('a server can still answer a request whose body took too long', async (t) => {
  const server = http.createServer((request, response) =>
    ours.bounded(request, 20, (error) => response.writeHead(408).end(error.name)),
  );
  const request = http.request({ ...(await listening(t, server)), method: 'POST' });
  request.write('never ends');
  const [response] = await once(request, 'response');
  assert.equal(await text(response), 'TimeoutError');
  request.destroy();
});

test('a bound ends the wait for an idle source, and closes it', async () => {
  const [stream, emitter] = [holding([]), new EventEmitter()];
  const sources = [stream, on(emitter, 'never'), new ReadableStream(), other.numbers(Infinity)];
  for (const source of sources)
    await assert.rejects(ours.bounded(source, 5), { name: 'TimeoutError' });
  assert.deepEqual([stream.destroyed, emitter.eventNames()], [true, []]);
  assert.equal((await sources[3].next()).done, true);
});

test('many bounds share one listener of a signal', async (t) => {
  const [stop, warned] = [new AbortController(), t.mock.method(process, 'emitWarning')];
  const loops = Array.from({ length: 50 }, () => ours.bounded(holding([]), stop.signal));
  stop.abort('stopped');
  for (const loop of loops) await assert.rejects(loop, (reason) => reason === 'stopped');
  assert.equal(warned.mock.callCount(), 0);
});

test('the loop keeps its AsyncLocalStorage context', async () => {
  const [storage, stream] = [new AsyncLocalStorage(), holding([])];
  const seen = new Promise((resolve) =>
    storage.run('loop', ours.count, stream, () => resolve(storage.getStore())),
  );
  await sleep(1);
  storage.run('writer', () => stream.push(null));
  assert.equal(await seen, 'loop');
});

test('a stream and a generator are read with no promise for each item', async () => {
  let [promises, left] = [0, 1000];
  const stream = holding([], { read: () => setImmediate(() => stream.push(left-- || null)) });
  const hook = createHook({ init: (_, type) => (promises += type === 'PROMISE') }).enable();
  const counts = [await ours.count(stream), await ours.count(other.numbers(1000))];
  hook.disable();
  assert.deepEqual(counts, [1000, 1000]);
  // The test runner makes some of its own meanwhile.
  assert.ok(promises < 200, `${promises} promises`);
});

test('a stream that never runs dry does not pile up ticks', async () => {
  let [pending, most, left] = [0, 0, 20_000];
  const stream = holding([], { read: () => stream.push(left-- || null) });
  const hook = createHook({
    init: (_, type) => (most = Math.max(most, (pending += type === 'TickObject'))),
    after: () => (pending = 0),
  }).enable();
  await ours.count(stream);
  hook.disable();
  assert.ok(most < 1000, `${most} ticks`);
});
