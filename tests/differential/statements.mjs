// Writes random statements.
import { fitting, otherAssignment, pattern, patternDefinition, switchOf } from './everyday.mjs';
import { closure, expression, pipelineLoop, source, wait } from './expressions.mjs';
import { region } from './probes.mjs';
import { awaitedSource, drivenByHand, hasGenerator, race, within, yielding } from './streams.mjs';
import { both, inside, onePass, pair, Scope } from './writer.mjs';

// `last` writes a closing statement in place of the usual chance of a jump.
export function block(w, at, last) {
  const lines = Array.from({ length: 1 + w.random.below(at.longest ?? 3) }, () =>
    statement(w, { ...at, longest: 3 }),
  );
  if (last) lines.push(last());
  else if (w.random.chance(0.3)) lines.push(jump(w, at));
  return pair(
    lines.map((line) => at.indent + line.fs).join('\n'),
    lines.map((line) => `${line.js};`).join('\n'),
  );
}

function jump(w, at) {
  return w.random.weighted([
    [at.inLoop && at.canBreak && 3, () => both`break`],
    [at.inLoop && 3, () => both`continue`],
    [at.named?.length && 6, () => namedJump(w, at)],
    [
      at.canReturn && 2,
      () => (at.returnsValue ? both`return ${expression(w, { ...at, depth: 2 })}` : both`return`),
    ],
    [at.inTry ? 2 : 0.3, () => both`throw raised(${expression(w, { ...at, depth: 1 })})`],
    [0.5, () => both`note(${w.id()})`],
  ]);
}

function namedJump(w, at) {
  const { name } = w.random.pick(at.named);
  const { label } = at.named.findLast((each) => each.name === name);
  return both`${w.random.pick(['break', 'continue'])} ${pair(name, label)}`;
}

const clause = (header, body) => pair(`${header.fs}\n${body.fs}`, `${header.js} {\n${body.js}\n}`);
const clauses = (at, parts) =>
  pair(parts.map((p) => p.fs).join(`\n${at.indent}`), parts.map((p) => p.js).join(' '));
const tested = (fs, js, test) => pair(`${fs} ${test.fs}`, `${js} (${test.js})`);
const LOOP = { inLoop: true, canBreak: true, guarded: true };

function statement(w, outer) {
  // Wait-free statements take other paths through the compiler, with jumps that leave them.
  const at = { ...outer, waits: outer.waits && w.random.chance(0.85) };
  const e = () => expression(w, { ...at, depth: Math.min(at.depth + 1, 3) });
  const names = at.scope.visible();
  const canDrive = (isAsync) => !w.cancels && hasGenerator(w, at, isAsync);
  const nests = at.depth > 0 && --w.fuel > 0;
  return w.random.weighted([
    [3, () => both`note(${w.id()}, ${e()})`],
    [1, () => both`(${e()} ${w.random.pick(['&&', '||'])} ${e()})`],
    [at.waits && 1, () => wait(w, { ...at, depth: 1 })],
    [3, () => definition(w, at, e)],
    [1.5, () => patternDefinition(w, at, e)],
    [1.5, () => otherAssignment(w, at, e)],
    [nests && 1.5, () => switchOf(w, at, e, () => block(w, inside(at)))],
    [
      names.length && 2,
      () =>
        both`${at.scope.use(w.random.pick(names))} ${w.random.pick([pair(':=', '='), '+=', '-='])} ${e()}`,
    ],
    [1, () => both`state.n ${w.random.pick([pair(':', '='), '+='])} ${e()}`],
    [
      1,
      () => both`state.cells[state.n] ${w.random.pick([pair(':', '='), pair(':=', '=')])} ${e()}`,
    ],
    [2, () => both`keep(${closure(w, at)})`],
    [0.7, () => hoistedFunc(w, at)],
    [at.waits && 0.5, () => pair('%', 'await tick()')],
    [
      at.waits && 0.5,
      () => both`${pair('signals(', 'await returnOf(signals, ')}${w.id()}, 0${pair(', %)', ')')}`,
    ],
    [at.waits && 1.5, () => openCalls(w, at, w.random.chance(0.03) ? 20 : 1)],
    [at.hasThis && 1, () => both`this.mark += ${e()}`],
    [at.yields && 8, () => yielding(w, { ...at, depth: 1 })],
    [canDrive(false) && 2, () => drivenByHand(w, at, false)],
    [canDrive(true) && at.waits && !at.overlaps && 2, () => drivenByHand(w, at, true)],
    [nests && at.waits && (w.cancels ? 2 : 0.7), () => within(w, at)],
    [w.cancels && at.waits && 1.5, () => race(w, at)],
    [w.cancels && at.waits && 6, () => both`waited(waiting(${at.region}), soon(${w.id()}, 0, %%))`],
    [nests && 4, () => branches(w, at, e)],
    [nests && 4, () => loop(w, at, e)],
    [nests && 4, () => handlers(w, at)],
  ]);
}

function openCalls(w, at, count) {
  const ids = Array.from({ length: count }, w.id);
  return pair(
    ids.map((id) => `around(${id}, %)`).join(`\n${at.indent}`),
    ids.map((id) => `openCall(frame, ${at.loops}, ${id})`).join('; '),
  );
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
    yields: false,
    hasThis: false,
    inClass: false,
    inMethod: false,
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
      w.random.chance(0.8)
        ? tested('if', 'if', e())
        : both`${pair('ifnot ', 'if (!')}${e()}${pair('', ')')}`,
      block(w, inside(at)),
    ),
  ];
  while (w.random.chance(0.3))
    parts.push(clause(tested('elif', 'else if', e()), block(w, inside(at))));
  if (w.random.chance(0.4)) parts.push(clause(both`else`, block(w, inside(at))));
  return clauses(at, parts);
}

function loop(w, at, e) {
  const pass = inside(at, { ...LOOP, loops: at.loops + 1 });
  const passes = (changes) => {
    const body = block(w, { ...pass, ...changes });
    return pair(body.fs, onePass(pass, body.js));
  };
  const label = `loop${w.id()}`;
  const named = () => {
    const name = pass.scope.define(pass.scope.reserve(w));
    pass.named = [...(pass.named ?? []), { name, label }];
    return name;
  };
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
        const [name, body] = [named(), passes()];
        return pair(
          `for ${name} range ${start.fs}, ${end.fs}, ${step.fs}\n${body.fs}`,
          `${label}: for (let n = ${start.js}, end = ${end.js}, step = ${step.js}; step > 0 ? n < end : n > end; n += step) { let ${name} = n; ${body.js} }`,
        );
      },
    ],
    [
      2,
      () =>
        clause(
          tested(
            'while',
            'while',
            both`again(${w.id()}, ${expression(w, { ...at, depth: 2, guarded: true })})`,
          ),
          passes(),
        ),
    ],
    [
      at.waits && 1,
      () => {
        const [id, name] = [w.id(), `w${w.id()}`];
        const body = passes();
        return pair(
          `while again(${id}, now(${id}, ${w.id()} + state.n, %%(${name})))\n${pass.indent}keep((): ${name})\n${body.fs}`,
          `for (;;) { const ${name} = await call(now, ${id}, ${w.lastId()} + state.n); if (!again(${id}, ${name})) break; keep(() => ${name}); ${body.js} }`,
        );
      },
    ],
    [
      3,
      () => {
        const items = source(w, at);
        const [key, item, body] = [named(), named(), passes()];
        return pair(
          `for ${key}, ${item} in ${items.fs}\n${body.fs}`,
          `{ const items = entries(${items.js}); ${label}: for (let [, ${item}, , ${key}] of items) { ${body.js} } }`,
        );
      },
    ],
    [
      at.waits && 5,
      () => {
        const items = awaitedSource(w, at);
        const [key, item, body] = [named(), named(), passes()];
        return pair(
          `for await ${key}, ${item} in ${items.fs}\n${body.fs}`,
          `{ const items = ${items.js}; let count = 0; ${label}: for await (let ${item} of items) { let ${key} = count++; ${body.js} } }`,
        );
      },
    ],
    [
      1.5,
      () => {
        const items = both`[${fitting(w, e)}, ${fitting(w, e)}]`;
        const shape = pattern(w, pass);
        // Its names may hide those of outer loops.
        const body = passes({ named: [] });
        return pair(
          `for ${shape.fs} in ${items.fs}\n${body.fs}`,
          `for (const item of ${items.js}) { let ${shape.js} = item; ${body.js} }`,
        );
      },
    ],
    [
      2,
      () => {
        const [items, body] = [source(w, at), passes({ inPipeline: true })];
        return pair(`${items.fs} |:\n${body.fs}`, `{ ${pipelineLoop(items.js, body.js)} }`);
      },
    ],
  ]);
}

function handlers(w, at) {
  const kind = w.random.below(3);
  const [opening, guarded] = region(w, at, kind === 1 ? 'try' : 'try with finally');
  const body = block(w, inside(at, { guarded: true, inTry: true, region: guarded }));
  const parts = [clause(both`${opening}try`, body)];
  if (kind !== 0) parts.push(catchClause(w, inside(at, { guarded: true }), guarded));
  if (kind !== 1) parts.push(finallyClause(w, inside(at, { guarded: true }), guarded));
  return clauses(at, parts);
}

function catchClause(w, at, guarded) {
  const name = at.scope.define(at.scope.reserve(w));
  const shape = w.random.chance(0.2) ? both`{length: ${name} ${pair(':=', '=')} 5}` : both`${name}`;
  const [opening, own] = region(w, at, 'catch', guarded);
  const body = block(w, { ...at, region: own });
  return clause(
    tested('catch', 'catch', shape),
    both`${at.indent}${opening}caught(${name})${pair('\n', ';')}${body}`,
  );
}

function finallyClause(w, outer, guarded) {
  const [opening, own] = region(w, outer, 'finally', guarded);
  // A generator that yields or jumps as it is closed stays open, and would look like a fault there.
  const mayJump = !(w.cancels && outer.yields);
  const at = { ...outer, region: own, yields: !w.cancels && outer.yields };
  const taken = `t${w.id()}`;
  const first = pair(`${taken}: enteringFinally()\n`, `const ${taken} = enteringFinally();`);
  const last = () =>
    mayJump && w.random.chance(0.3) ? jump(w, at) : both`leavingFinally(${taken})`;
  return clause(both`finally`, both`${at.indent}${opening}${first}${block(w, at, last)}`);
}
