// Writes random uses of spread, patterns, optional chains, `switch` and the other assignments.
import { expression } from './expressions.mjs';
import { both, joined, pair } from './writer.mjs';

const DEFAULT = pair(':=', '=');

// `e` writes an operand.
export function everydayExpression(w, at, e) {
  const items = () => w.random.pick([both`state.list`, both`lazy(${w.id()})`, both`mapOf(1)`]);
  const maybe = () => both`maybe(${w.id()}, ${e()})`;
  return w.random.pick([
    () => both`digest([${e()}, ...${items()}, ${e()}, ...[${e()}]])`,
    () => both`state.tool.use(...${items()}, ${e()})`,
    () => both`state.tools[${e()} && 1 || 0].use(${e()}, ...state.list)`,
    () => both`${pair('*', 'new ')}state.Box(...[${e()}], ${e()}).total`,
    () => both`digest({x: ${e()}, ...watched(${w.id()}), y: ${e()}, ...${maybe()}?.inner})`,
    () => both`digest({[state.tool]: ${e()}, [${e()}]: ${e()}})`,
    () => both`${maybe()}?.inner?.use(${e()}, ${e()})`,
    () => both`${maybe()}?.[${e()} && 'inner' || 'absent']?.stamp`,
    () => both`${maybe()}?.use?.(${e()})`,
    () => both`${maybe()}?.absent?.(${e()}).never`,
    () => both`(${maybe()}?.stamp ?? ${e()})`,
    () => both`(${e()} ?? ${e()})`,
    () => both`(clamp(${e()}, 1) ** clamp(${e()}, 0) ** 2)`,
    () => both`Number(3n ** BigInt(clamp(${e()}, 1)))`,
    () => both`state.tool.use\`a\\n\${${e()}}b\${${e()}}\``,
    () => (at.waits ? waitInForm(w, e) : e()),
  ])();
}

function waitInForm(w, e) {
  const [callee, id, value] = [w.random.pick(['now', 'later']), w.id(), e()];
  if (w.random.chance(0.5)) {
    return pair(
      `${callee}(...[${id}, ${value.fs}], %%)`,
      `(await call(${callee}, ...[${id}, ${value.js}]))`,
    );
  }
  const found = `(state.n % 2 && ${callee} || null)`;
  return pair(
    `${found}?.(${id}, ${value.fs}, %%)`,
    `(${found} ? await call(${callee}, ${id}, ${value.js}) : undefined)`,
  );
}

export function otherAssignment(w, at, e) {
  const names = at.scope.visible();
  if (w.random.chance(0.1)) return both`delete maybe(${w.id()}, ${e()})?.[${e()}]`;
  if (w.random.chance(0.1)) {
    const value = e();
    return pair(`state.list ++= ${value.fs}`, `state.list = state.list.concat(${value.js})`);
  }
  const target = w.random.weighted([
    [names.length && 2, () => at.scope.use(w.random.pick(names))],
    [1, () => 'state.cells[state.n]'],
    [1, () => `watched(${w.id()}).${w.random.pick(['x', 'absent'])}`],
  ]);
  const sign = w.random.pick('??= ||= &&= **= &= |= ^= <<= >>= >>>='.split(' '));
  return both`${target} ${sign} ${e()}`;
}

// A pattern that defines two names in `at.scope`, and what writes a value that fits it.
export function pattern(w, at, names = [at.scope.reserve(w), at.scope.reserve(w)]) {
  const e = () => expression(w, { ...at, depth: 2, noBlocks: true });
  const named = () => at.scope.define(names.shift());
  const defaulted = () => {
    const value = e();
    return both`${named()} ${DEFAULT} ${value}`;
  };
  return w.random.pick([
    () => both`[${defaulted()}, ${defaulted()}]`,
    () => both`[${defaulted()}, ...${named()}]`,
    () => both`{absent: ${defaulted()}, [${e()}]: ${defaulted()}}`,
    () => both`{x: ${defaulted()}, ...${named()}}`,
    () => both`[${named()}, {absent: ${defaulted()}} ${DEFAULT} {}]`,
  ])();
}

// Both a list and an object, with some values undefined.
export const fitting = (w, e) =>
  w.random.pick([
    () => both`[maybe(${w.id()}, ${e()})?.stamp, undefined, 3]`,
    () => both`watched(${w.id()})`,
    () => both`lazy(${w.id()})`,
  ])();

export function patternDefinition(w, at, e) {
  const names = [at.scope.reserve(w), at.scope.reserve(w)];
  const value = fitting(w, e);
  const shape = pattern(w, at, names);
  return pair(`${shape.fs}: ${value.fs}`, `let ${shape.js} = ${value.js}`);
}

// The twin's cases end in a `break` of their own, so a loop's `break` goes through a flag.
export function switchOf(w, at, e, body) {
  const [subject, taken] = [both`clamp(${e()}, 1)`, `taken${w.id()}`];
  const cases = Array.from({ length: 1 + w.random.below(3) }, () => ({
    values: Array.from(
      { length: 1 + w.random.below(3) },
      () => both`clamp(${e()}, ${w.random.below(3)})`,
    ),
    body: body(),
  }));
  const otherwise = w.random.chance(0.5) && body();
  const lines = cases.map((each) => `case ${joined(each.values, ', ').fs}\n${each.body.fs}`);
  if (otherwise) lines.push(`else\n${otherwise.fs}`);
  const labels = cases.map(
    (each, index) =>
      `${each.values.map((value) => `case ${value.js}:`).join(' ')} ${taken} = ${index}; break;`,
  );
  const bodies = cases.map((each, index) => `if (${taken} === ${index}) { ${each.body.js} } else`);
  return pair(
    `switch ${subject.fs}${lines.map((line) => `\n${at.indent} ${line}`).join('')}`,
    `{ let ${taken}; switch (${subject.js}) { ${labels.join(' ')} } ${bodies.join(' ')} { ${otherwise.js ?? ''} } }`,
  );
}

// The second parameter as an optional one. JavaScript cannot wait among parameters, so the twin
// takes them apart in its body.
export function optionalParameters(w, at) {
  const first = at.scope.define(at.scope.reserve(w));
  const second = at.scope.reserve(w);
  const value = expression(w, { ...at, depth: 2, noBlocks: true });
  at.scope.define(second);
  return w.random.pick([
    () => both`${first}, ignored ${DEFAULT} 0, ${second} ${DEFAULT} ${value}`,
    () =>
      both`${first}, ignored ${DEFAULT} 0, {absent: ${second} ${DEFAULT} ${value}} ${DEFAULT} {}`,
    () => both`${first}, ...${second}`,
  ])();
}
