// Cancellation has no native twin. So each random program runs once for each of its effects, and
// is cancelled there: in every wait, and in all the running code between.
// PROGRAMS sets how many, SEED the first one, and ASYNCIFY the compiler.
import { getEventListeners } from 'node:events';
import { compile, load, seeds } from './loading.mjs';
import { probesFor } from './probes.mjs';
import { program } from './programs.mjs';
import { host, observe, timersLeft } from './world.mjs';

const names = [...Object.keys({ ...host, ...probesFor().calls }), 'shutdown'];
// A file of its own, so that the cancellation has to cross into the program's.
const outer = {};
const BOUNDED = `export func bounded(run, stop, seen, %%)
    within 1e6, stop as signal
        seen(signal)
        run(%%)
`;
load(Function, compile(BOUNDED, names), { ...host, exports: outer })();

// What an abandoned callee may still log.
const OF_CALLEES = /^(event|close|returning|flow)\b/;

async function cancelled(code, seed, point) {
  const [stop, shutdown] = [new AbortController(), new AbortController()];
  const { calls, blockEnded, faults } = probesFor(stop.signal);
  const exports = {};
  load(Function, code, { ...host, ...calls, shutdown: shutdown.signal, exports })();
  let [count, endings] = [0, 0];
  let signal;

  function onEffect(line) {
    if (endings && !OF_CALLEES.test(line)) faults.push(`\`${line}\` ran after the block`);
    if (count++ !== point || endings) return;
    stop.abort(`stopped`);
    if (signal.reason !== 'stopped') faults.push('the signal did not abort');
  }
  function onEnd() {
    endings++;
    blockEnded();
    if (timersLeft()) faults.push('a timer is left');
    if ([stop, shutdown].some((each) => getEventListeners(each.signal, 'abort').length))
      faults.push('a listener is left');
  }
  const start = () =>
    outer.bounded(exports[`p${seed}`], stop.signal, (given) => (signal = given), onEnd);
  const { effects, uncaught } = await observe(start, onEffect);
  if (endings !== 1) faults.push(`the callback was called ${endings} times`);
  if (uncaught.length) faults.push(`the host got ${uncaught}`);
  return { faults, effects, isReached: stop.signal.aborted };
}

// A few programs have thousands of effects, and the work grows with the square of that.
const MOST_POINTS = 500;

let runs = 0;
for (const seed of seeds) {
  const { fs } = program(seed, 'callback', { cancels: true });
  const code = compile(fs, names);
  for (let point = 0, isReached = true; isReached && point < MOST_POINTS; point++, runs++) {
    const run = await cancelled(code, seed, point);
    isReached = run.isReached;
    if (run.faults.length) {
      const log = run.effects.map((line, at) => (at === point ? `${line} <- cancelled` : line));
      throw new Error(`seed ${seed}: ${run.faults[0]}\n\n${log.join('\n')}\n\n${fs}`);
    }
  }
}
console.log(`${seeds.length} programs were cancelled soundly, in ${runs} runs`);
