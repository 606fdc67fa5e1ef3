// Random programs must do the same things, in the same order, as their twins with native `await`.
// PROGRAMS sets how many, SEED the first one, and ASYNCIFY the compiler.
import { isDeepStrictEqual } from 'node:util';
import { compile, load, seeds } from './loading.mjs';
import { program } from './programs.mjs';
import { twin } from './twin.mjs';
import { failed, host, observe, returned } from './world.mjs';

// One compile serves a batch: its last program is the file's top level, the others are exported.
const BATCH = 5;
const kindOf = (seed) => ['callback', 'plain', 'callback', 'plain', 'file'][seed % BATCH];

const AsyncFunction = (async () => {}).constructor;

async function compare(seed, written, start) {
  const runTwin = load(AsyncFunction, `'use strict'; ${written.js}`, { ...host, ...twin });
  const { effects: actual, hasLostError } = await observe(start);
  if (hasLostError) throw new Error(`seed ${seed} loses an error\n\n${written.fs}`);
  const onReturn = kindOf(seed) === 'callback' ? returned : undefined;
  const { effects: expected } = await observe(() => runTwin().then(onReturn, failed));
  if (!isDeepStrictEqual(actual, expected))
    throw new Error(report(seed, written, actual, expected));
  return actual.length;
}

function report(seed, written, actual, expected) {
  const at = expected.findIndex((line, index) => line !== actual[index]);
  const around = (log) => log.slice(Math.max(0, at - 14), at + 5).join(' | ');
  return `seed ${seed} differs at effect ${at}\n  ours: ${around(actual)}\n  twin: ${around(expected)}\n\n${written.fs}`;
}

let effects = 0;
for (let next = 0; next < seeds.length;) {
  const batch = [seeds[next++]];
  while (next < seeds.length && seeds[next] % BATCH !== 0) batch.push(seeds[next++]);
  const programs = batch.map((each) => program(each, kindOf(each)));
  const code = compile(programs.map((written) => written.fs).join(''), Object.keys(host));
  const exports = {};
  const runFile = load(Function, code, { ...host, exports });
  await observe(runFile);
  for (const [index, each] of batch.entries()) {
    const start = {
      file: runFile,
      plain: () => exports[`p${each}`]()?.catch(failed),
      callback: () =>
        exports[`p${each}`]((error, value) => (error ? failed(error) : returned(value))),
    }[kindOf(each)];
    effects += await compare(each, programs[index], start);
  }
}
console.log(`${seeds.length} programs agree, in ${effects} effects`);
