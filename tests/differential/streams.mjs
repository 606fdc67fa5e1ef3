// Writes random uses of generators, `for await`, `within` and `|[…]`.
import { expression, wait } from './expressions.mjs';
import { region } from './probes.mjs';
import { block } from './statements.mjs';
import { both, inside, joined, pair } from './writer.mjs';

const usable = (w, at, isAsync) =>
  w.generators.filter((g) => g.isAsync === isAsync && !(at.overlaps && g.usesMicrotasks));

// The arguments of a call to a function of the program.
export function twoArguments(w, at) {
  const [first, second] = [expression(w, at), expression(w, at)];
  return joined([first, w.cancels ? both`calling(${at.region}, ${second})` : second], ', ');
}

export const hasGenerator = (w, at, isAsync) => usable(w, at, isAsync).length > 0;

export function generatorCall(w, at, isAsync) {
  const { path, usesMicrotasks } = w.random.pick(usable(w, at, isAsync));
  w.usesMicrotasks ||= usesMicrotasks;
  return both`${path}(${twoArguments(w, { ...at, depth: 1 })})`;
}

export const asyncSource = (w, at) =>
  w.random.weighted([
    [2, () => both`${pair('', 'suspendingItems')}(flowing(${w.id()}))`],
    [hasGenerator(w, at, true) && 8, () => generatorCall(w, at, true)],
  ]);

export const awaitedSource = (w, at) =>
  w.random.weighted([
    [6, () => asyncSource(w, at)],
    [1, () => both`lazy(${w.id()})`],
    [0.5, () => both`[${expression(w, at)}, 1]`],
    [hasGenerator(w, at, false) && 1, () => generatorCall(w, at, false)],
  ]);

export function yielding(w, at) {
  const e = () => expression(w, at);
  const isAsync = at.yields === 'async';
  const one = (value) => both`(yield ${pair('', 'closingCalls(frame, ')}${value}${pair('', ')')})`;
  const all = (items) => both`(yield* ${pair('', 'delegated(frame, ')}${items}${pair('', ')')})`;
  return w.random.weighted([
    [8, () => one(e())],
    [0.5, () => pair('(yield)', '(yield closingCalls(frame))')],
    [1, () => all(both`[${e()}, ${e()}]`)],
    [!isAsync && 1, () => all(both`lazy(${w.id()})`)],
    [hasGenerator(w, at, false) && 2, () => all(generatorCall(w, at, false))],
    [isAsync && 2, () => all(asyncSource(w, at))],
    [isAsync && 1, () => one(both`${pair('', 'suspending')}(promised(${w.id()}, ${e()}))`)],
  ]);
}

// Calls the methods of a generator's object one by one.
export function drivenByHand(w, at, isAsync) {
  const name = `it${w.id()}`;
  const lines = [both`${pair(`${name}:`, `const ${name} =`)} ${generatorCall(w, at, isAsync)}`];
  w.usesMicrotasks ||= isAsync;
  for (let count = 2 + w.random.below(4); count > 0; count--) {
    const method = w.random.pick(['next', 'next', 'next', 'return', 'throw']);
    const call = both`${name}.${method}(${w.id()})`;
    const result = isAsync ? both`await ${pair('', 'promiseOf')}(${call})` : call;
    lines.push(both`note(${w.id()}, shownResult(${result}))`);
  }
  const side = (name, glue) => lines.map((line) => line[name]).join(glue);
  return pair(side('fs', `\n${at.indent}`), side('js', '; '));
}

// Only in a program that is to be cancelled can the bound be reached.
export function within(w, at) {
  const bound = w.cancels ? w.random.pick([0, 1, 3, 'shutdown']) : w.random.pick([null, 1e6]);
  const [opening, name] = region(w, at, at.yields ? 'bound around yields' : 'bound');
  const body = block(w, inside(at, { guarded: true, region: name }));
  return pair(`${opening}within ${bound}\n${body.fs}`, `{ ${body.js} }`);
}

export function race(w, at) {
  const [opening, name] = region(w, at, 'bound');
  const pass = { ...at, depth: 2, overlaps: true, yields: false, canReturn: false, region: name };
  return both`${opening}|[${wait(w, pass)}, ${wait(w, pass)}, ${expression(w, pass)}]`;
}
