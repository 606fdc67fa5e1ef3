// Writes random expressions. `at` says what may stand at the place.
import { both, framed, inside, onePass, pair, Scope } from './writer.mjs';
import { everydayExpression } from './everyday.mjs';
import { block } from './statements.mjs';
import { asyncSource, generatorCall, hasGenerator, twoArguments, yielding } from './streams.mjs';

export function expression(w, at) {
  if (at.depth <= 0 || --w.fuel <= 0) return leaf(w, at);
  const below = { ...at, depth: at.depth - 1 };
  const e = () => expression(w, below);
  return w.random.weighted([
    [4, () => leaf(w, at)],
    [3, () => both`note(${w.id()}, ${e()})`],
    [at.waits && 7, () => wait(w, below)],
    [at.yields && 7, () => yielding(w, below)],
    [at.waits && 0.3, () => bounded(w, below)],
    [2, () => both`(${e()} ${w.random.pick(['+', '-', '*', '<'])} ${e()})`],
    [2, () => both`(${e()} ${w.random.pick(['&&', '||'])} ${e()})`],
    [0.5, () => both`(!${e()})`],
    [4, () => everydayExpression(w, below, e)],
    [2, () => conditional(e(), e(), e())],
    [1, () => both`state.tool.use(${e()}, ${e()})`],
    [0.5, () => both`state.tools[${e()} ${pair('&& 1 || 0', '&& 1 || 0')}].use(${e()})`],
    [0.5, () => both`state.pick()(${e()})`],
    [0.5, () => both`${pair('*', 'new ')}state.Box(${e()}, ${e()}).total`],
    [0.5, () => both`digest({x: ${e()}, y: [${e()}, ${e()}]})`],
    [0.5, () => both`digest(\`\${state.tool}-\${${e()}}-\${${e()}}\`)`],
    [0.3, () => both`digest(${pair('state.list ++ (', 'state.list.concat(')}${e()}))`],
    [
      0.3,
      () => both`digest(${pair('state.list[', 'state.list.slice(')}${e()}, 2${pair(']', ')')})`,
    ],
    [0.3, () => both`risky(${w.id()}, ${e()})`],
    [
      at.inMethod && 0.3,
      () => both`${pair('this.constructor', 'new this.constructor')}(${e()}).mark`,
    ],
    [
      at.waits && (at.overlaps ? 2 : 0.2),
      () => pair(`wake(${w.id()})`, `(await waking(${w.lastId()}))`),
    ],
    [2, () => both`digest(${pipeline(w, below)})`],
    [at.waits && 1.5, () => both`digest(${sideBySide(w, below)})`],
  ]);
}

function bounded(w, at) {
  const [id, value] = [w.id(), expression(w, { ...at, guarded: true })];
  return pair(`(${value.fs} within note(${id}, 1e6))`, `(note(${id}, 1e6), ${value.js})`);
}

const conditional = (test, yes, no) =>
  pair(`(${yes.fs} if ${test.fs} else ${no.fs})`, `(${test.js} ? ${yes.js} : ${no.js})`);

function leaf(w, at) {
  const names = at.scope.visible();
  return both`${w.random.weighted([
    [2, () => w.random.below(4)],
    [2, () => 'state.n'],
    [names.length && 5, () => at.scope.use(w.random.pick(names))],
    [at.inPipeline && 3, () => w.random.pick(['$', '$i', 'digest($k)'])],
    [at.hasThis && 1, () => 'this.mark'],
  ])}`;
}

// A lambda that reads, or assigns to, the names around it.
export function closure(w, at) {
  const within = {
    ...at,
    scope: new Scope(at.scope),
    waits: false,
    yields: false,
    hasThis: at.inClass,
    depth: 1,
    noBlocks: true,
  };
  const names = at.scope.visible();
  if (names.length && !at.noBlocks && w.random.chance(0.4)) {
    const name = at.scope.use(w.random.pick(names));
    if (w.random.chance(0.3)) return pair(`((): ${name} += 2)`, `(() => { ${name} += 2; })`);
    return pair(
      `():\n${at.indent}  ${name} += 1\n${at.indent}  return ${name}\n${at.indent}`,
      `() => ${name} += 1`,
    );
  }
  return both`${pair('(): ', '() => ')}(${expression(w, within)})`;
}

// In the plain case the rest runs inside the callback, which a callee can tell by what it does
// afterwards.
function callee(w, at) {
  return w.random.weighted([
    [8, () => w.random.pick(['now', 'soon', 'later'])],
    [at.overlaps ? 1.5 : 0.7, () => w.random.pick(['failsNow', 'failsLater', 'throws'])],
    [1.5, () => w.random.pick(['twice', 'twiceLater'])],
    [1.5, () => w.random.pick(['catches', 'catchesLater', 'catchesInPromise'])],
    [at.overlaps ? 5 : 0.5, () => 'blocks'],
    [at.overlaps && !w.cancels && 0.5, () => 'never'],
    [at.guarded && 0.7, () => 'busy'],
    [at.guarded && 0.3, () => 'answersThenThrows'],
  ]);
}

const called = (name, args) => pair(`${name}(${args.fs}, %%)`, `(await call(${name}, ${args.js}))`);

export function wait(w, at) {
  const e = () => expression(w, at);
  const callable = w.functions.filter((f) => f.takesCallback && !(at.overlaps && f.usesMicrotasks));
  // Any other would be abandoned, and run on.
  const canBeCancelled = (f) => f.takesCallback && !f.path.includes('.');
  const awaitable = w.functions.filter((f) => !w.cancels || canBeCancelled(f));
  const args = () => twoArguments(w, at);
  const withCallback = (f) => {
    w.usesMicrotasks ||= f.usesMicrotasks;
    return both`${pair('', '(await ')}${f.path}(${args()}${pair(', %%)', '))')}`;
  };
  const withPromise = (f) => {
    w.usesMicrotasks = true;
    return both`(await ${pair('', f.takesCallback ? 'promiseOf' : '')}(${f.path}(${args()})))`;
  };
  return w.random.weighted([
    [10, () => called(callee(w, at), both`${w.id()}, ${e()}`)],
    [!w.cancels && 1, () => called('meddle', both`${w.id()}, ${closure(w, at)}`)],
    [
      1,
      () =>
        both`${pair('callbackFirst(%%, ', '(await callFirst(')}${w.id()}, ${e()}${pair(')', '))')}`,
    ],
    [
      1,
      () =>
        both`${pair('gives(', '(await returnOf(gives, ')}${w.id()}, ${e()}${pair(', %)', '))')}`,
    ],
    [1, () => both`(await ${pair('', 'suspending')}(promised(${w.id()}, ${e()})))`],
    [0.5, () => both`(await ${e()})`],
    [callable.length && 3, () => withCallback(w.random.pick(callable))],
    [at.base && !(at.overlaps && at.base.usesMicrotasks) && 3, () => withCallback(at.base)],
    [awaitable.length && !at.overlaps && 1.5, () => withPromise(w.random.pick(awaitable))],
  ]);
}

export function source(w, at) {
  const e = () => expression(w, { ...at, depth: at.depth - 1 });
  return w.random.weighted([
    [3, () => both`[${e()}, ${e()}]`],
    [1, () => both`state.list`],
    [1, () => both`{p: ${e()}, q: 2}`],
    [1, () => both`mapOf(${e()})`],
    [3, () => both`lazy(${w.id()})`],
    [hasGenerator(w, at, false) && 6, () => generatorCall(w, at, false)],
    [0.3, () => both`null`],
    [0.3, () => both`'a😀'`],
    [at.depth > 0 && 1, () => both`(${pipeline(w, { ...at, depth: at.depth - 1 })})`],
  ]);
}

export const pipelineLoop = (items, body) =>
  `const items = entries(${items}), $r = []; for (const [$k, $, $i] of items) { ${body} }`;

// The twin of an expression that holds statements.
const evaluated = (at, body) =>
  at.waits ? `(await (async () => { ${body} })())` : `(() => { ${body} })()`;

function pipeline(w, outer) {
  // Its twin is a function, where nothing can yield.
  const at = { ...outer, yields: false };
  const items = source(w, at);
  const pass = inside(at, {
    inPipeline: true,
    named: [],
    guarded: true,
    inLoop: true,
    loops: at.loops + 1,
    canBreak: true,
    canReturn: false,
    waits: at.waits && w.random.chance(0.7),
  });
  const loop = (body) => evaluated(at, `${pipelineLoop(items.js, body)} return $r;`);
  if (!at.noBlocks && w.random.chance(0.3)) {
    // A block that does not mention `$r` collects its last expression.
    const collect = pair(w.random.pick(['$r.push', '']), '$r.push');
    const body = block(w, pass, () => both`${collect}(${expression(w, pass)})`);
    return pair(`${items.fs} |:\n${body.fs}\n${at.indent}`, loop(onePass(pass, body.js)));
  }
  const body = expression(w, { ...pass, indent: at.indent });
  if (w.random.chance(0.3))
    return pair(`${items.fs} |? ${body.fs}`, loop(`if (${body.js}) $r.push($);`));
  return pair(`${items.fs} |: ${body.fs}`, loop(`$r.push(${body.js});`));
}

function sideBySide(w, at) {
  const overlapping = { ...at, yields: false, overlaps: true, guarded: true, canReturn: false };
  if (w.random.chance(0.4)) {
    const element = () => w.random.pick([wait, expression])(w, overlapping);
    const endless = () => called('never', both`${w.id()}, 0`);
    const failing = () => called('failsLater', both`${w.id()}, ${element()}`);
    const [x, y] =
      !w.cancels && w.random.chance(0.03) ? [failing(), endless()] : [element(), element()];
    const thunk = (value) => `async () => { ${framed(`return ${value.js};`)} }`;
    const all = `(await fanOut([${thunk(x)}, ${thunk(y)}], Infinity, (k, run) => run()))`;
    return w.random.chance(0.5)
      ? pair(`&[${x.fs}, ${y.fs}]`, all)
      : pair(`&{x: ${x.fs}, y: ${y.fs}}`, `(([x, y]) => ({x, y}))(${all})`);
  }
  const items = w.random.chance(0.3) ? asyncSource(w, { ...at, overlaps: true }) : source(w, at);
  const limit = w.random.pick([0, 1, 2]);
  const pass = inside(overlapping, {
    inPipeline: true,
    named: [],
    inLoop: true,
    canBreak: false,
    inPass: true,
  });
  const whole = (fs, js) =>
    pair(
      `${items.fs} ${limit ? `limit ${limit} ` : ''}|&${fs}`,
      `(await fanOut(${items.js}, ${limit || Infinity}, async ($k, $, $i) => { ${framed(js)} }))`,
    );
  if (!at.noBlocks && w.random.chance(0.4)) {
    const body = block(
      w,
      pass,
      () => both`${pair('', 'return ')}note(${w.id()}, ${expression(w, pass)})`,
    );
    return whole(`\n${body.fs}\n${at.indent}`, `do { ${body.js} } while (false);`);
  }
  const body = (w.random.chance(0.5) ? wait : expression)(w, { ...pass, indent: at.indent });
  return whole(` ${body.fs}`, `return ${body.js};`);
}
