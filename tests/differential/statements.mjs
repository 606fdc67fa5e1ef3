// Writes random statements and whole programs.
import { closure, expression, pipelineLoop, source, wait } from './expressions.mjs';
import { seeded } from './random.mjs';
import { both, inside, pair, Scope } from './writer.mjs';

// `last` writes a closing statement in place of the usual chance of a jump.
export function block(w, at, last) {
  const lines = Array.from({ length: 1 + w.random.below(at.longest ?? 3) }, () => statement(w, { ...at, longest: 3 }));
  if (last) lines.push(last());
  else if (w.random.chance(0.3)) lines.push(jump(w, at));
  return pair(lines.map((line) => at.indent + line.fs).join('\n'), lines.map((line) => `${line.js};`).join('\n'));
}

function jump(w, at) {
  return w.random.weighted([
    [at.inLoop && at.canBreak && 3, () => both`break`],
    [at.inLoop && 3, () => both`continue`],
    [at.canReturn && 2, () => (at.returnsValue ? both`return ${expression(w, { ...at, depth: 2 })}` : both`return`)],
    [at.inTry ? 2 : 0.3, () => both`throw ${expression(w, { ...at, depth: 1 })}`],
    [0.5, () => both`note(${w.id()})`],
  ]);
}

const clause = (header, body) => pair(`${header.fs}\n${body.fs}`, `${header.js} {\n${body.js}\n}`);
const clauses = (at, parts) => pair(parts.map((p) => p.fs).join(`\n${at.indent}`), parts.map((p) => p.js).join(' '));
const tested = (fs, js, test) => pair(`${fs} ${test.fs}`, `${js} (${test.js})`);
const LOOP = { inLoop: true, canBreak: true, guarded: true };

function statement(w, outer) {
  // Wait-free statements take other paths through the compiler, with jumps that leave them.
  const at = { ...outer, waits: outer.waits && w.random.chance(0.85) };
  const e = () => expression(w, { ...at, depth: Math.min(at.depth + 1, 3) });
  const names = at.scope.visible();
  const nests = at.depth > 0 && --w.fuel > 0;
  return w.random.weighted([
    [3, () => both`note(${w.id()}, ${e()})`],
    [1, () => both`(${e()} ${w.random.pick(['&&', '||'])} ${e()})`],
    [at.waits && 1, () => wait(w, { ...at, depth: 1 })],
    [3, () => definition(w, at, e)],
    [
      names.length && 2,
      () => both`${at.scope.use(w.random.pick(names))} ${w.random.pick([pair(':=', '='), '+=', '-='])} ${e()}`,
    ],
    [1, () => both`state.n ${w.random.pick([pair(':', '='), '+='])} ${e()}`],
    [1, () => both`state.cells[state.n] ${w.random.pick([pair(':', '='), pair(':=', '=')])} ${e()}`],
    [2, () => both`keep(${closure(w, at)})`],
    [0.7, () => hoistedFunc(w, at)],
    [at.waits && 0.5, () => pair('%', 'await tick()')],
    [at.waits && 0.5, () => both`${pair('signals(', 'await returnOf(signals, ')}${w.id()}, 0${pair(', %)', ')')}`],
    [nests && 4, () => branches(w, at, e)],
    [nests && 4, () => loop(w, at, e)],
    [nests && 4, () => handlers(w, at)],
  ]);
}

function definition(w, at, e) {
  const first = at.scope.reserve(w);
  if (w.random.chance(0.7)) {
    const value = e();
    return pair(`${at.scope.define(first)}: ${value.fs}`, `let ${first} = ${value.js}`);
  }
  const second = at.scope.reserve(w);
  const [value, id] = [e(), w.id()];
  [first, second].forEach((name) => at.scope.define(name));
  return w.random.weighted([
    [
      1,
      () =>
        pair(
          `[${first}, {x: ${second}}]: [${value.fs}, {x: 1}]`,
          `let [${first}, {x: ${second}}] = [${value.js}, {x: 1}]`,
        ),
    ],
    [
      at.waits && 1,
      () =>
        pair(
          `two(${id}, ${value.fs}, %%(${first}, ${second}))`,
          `let [${first}, ${second}] = await callForAll(two, ${id}, ${value.js})`,
        ),
    ],
  ]);
}

function hoistedFunc(w, at) {
  const name = `f${w.id()}`;
  const value = expression(w, {
    ...at,
    scope: new Scope(at.scope),
    waits: false,
    hasThis: false,
    depth: 1,
    noBlocks: true,
  });
  return pair(
    `keep(${name})\n${at.indent}func ${name}()\n${at.indent}  return ${value.fs}`,
    `keep(${name}); function ${name}() { return ${value.js}; }`,
  );
}

function branches(w, at, e) {
  const parts = [
    clause(
      w.random.chance(0.8) ? tested('if', 'if', e()) : both`${pair('ifnot ', 'if (!')}${e()}${pair('', ')')}`,
      block(w, inside(at)),
    ),
  ];
  while (w.random.chance(0.3)) parts.push(clause(tested('elif', 'else if', e()), block(w, inside(at))));
  if (w.random.chance(0.4)) parts.push(clause(both`else`, block(w, inside(at))));
  return clauses(at, parts);
}

function loop(w, at, e) {
  const pass = inside(at, LOOP);
  const named = () => pass.scope.define(pass.scope.reserve(w));
  return w.random.weighted([
    [
      3,
      () => {
        const down = w.random.chance(0.3);
        const [start, end, step] = [
          both`clamp(${e()}, ${down ? 2 : 0})`,
          both`clamp(${e()}, ${down ? -1 : 2})`,
          down ? both`-1` : both`clamp(${e()}, 1)`,
        ];
        const [name, body] = [named(), block(w, pass)];
        return pair(
          `for ${name} range ${start.fs}, ${end.fs}, ${step.fs}\n${body.fs}`,
          `for (let n = ${start.js}, end = ${end.js}, step = ${step.js}; step > 0 ? n < end : n > end; n += step) { let ${name} = n; ${body.js} }`,
        );
      },
    ],
    [
      2,
      () =>
        clause(
          tested('while', 'while', both`again(${w.id()}, ${expression(w, { ...at, depth: 2, guarded: true })})`),
          block(w, pass),
        ),
    ],
    [
      3,
      () => {
        const items = source(w, at);
        const [key, item, body] = [named(), named(), block(w, pass)];
        return pair(
          `for ${key}, ${item} in ${items.fs}\n${body.fs}`,
          `{ const items = entries(${items.js}); for (let [${key}, ${item}] of items) { ${body.js} } }`,
        );
      },
    ],
    [
      2,
      () => {
        const [items, body] = [source(w, at), block(w, { ...pass, inPipeline: true })];
        return pair(`${items.fs} |:\n${body.fs}`, `{ ${pipelineLoop(items.js, body.js)} }`);
      },
    ],
  ]);
}

function handlers(w, at) {
  const kind = w.random.below(3);
  const parts = [clause(both`try`, block(w, inside(at, { guarded: true, inTry: true })))];
  if (kind !== 0) {
    const handler = inside(at, { guarded: true });
    const name = handler.scope.define(handler.scope.reserve(w));
    parts.push(clause(pair(`catch ${name}`, `catch (${name})`), block(w, handler)));
  }
  if (kind !== 1) parts.push(clause(both`finally`, block(w, inside(at, { guarded: true }))));
  return clauses(at, parts);
}

function helperFunction(w, at) {
  const [name, isMethod] = [`g${w.id()}`, w.random.chance(0.3)];
  const within = inside(at, { depth: 2, guarded: true, canReturn: true, returnsValue: true, hasThis: isMethod });
  const parameters = [0, 1].map(() => within.scope.define(within.scope.reserve(w))).join(', ');
  w.usesMicrotasks = false;
  const body = block(w, within, () => both`return ${expression(w, within)}`);
  w.functions.push({ path: isMethod ? `${name}.run` : name, usesMicrotasks: w.usesMicrotasks });
  if (!isMethod)
    return pair(
      `${at.indent}func ${name}(${parameters}, %%)\n${body.fs}`,
      `async function ${name}(${parameters}) { ${body.js} }`,
    );
  return pair(
    `${at.indent}${name}: {mark: 7, run: (${parameters}, %%):\n${body.fs}\n${at.indent}}`,
    `const ${name} = {mark: 7, async run(${parameters}) { ${body.js} }};`,
  );
}

// `kind` is 'callback' (a `%%` function), 'plain' (a function without) or 'file' (the top level).
export function program(seed, kind) {
  let lastId = 0;
  const w = { random: seeded(seed), id: () => ++lastId, functions: [], fuel: 0 };
  const at = {
    scope: new Scope(),
    indent: kind === 'file' ? '' : '  ',
    depth: 4,
    waits: true,
    guarded: kind === 'callback',
    canReturn: kind !== 'file',
    returnsValue: kind === 'callback',
    inLoop: false,
    inPipeline: false,
    hasThis: false,
  };
  const parts = Array.from({ length: w.random.below(3) }, () => {
    w.fuel = 20;
    return helperFunction(w, at);
  });
  // A few are long enough to pass the 32 plain waits, and to be cut into sibling functions.
  const isLong = w.random.chance(0.1);
  w.fuel = isLong ? 300 : 70;
  parts.push(block(w, { ...at, longest: isLong ? 40 : 6 }, () => both`note(0)`));
  const header = { callback: `export func p${seed}(%%)\n`, plain: `export func p${seed}()\n`, file: '' }[kind];
  return pair(`${header}${parts.map((part) => part.fs).join('\n')}\n`, parts.map((part) => part.js).join('\n'));
}
