// Writes random functions, classes and whole programs.
import { optionalParameters } from './everyday.mjs';
import { closure, expression } from './expressions.mjs';
import { region } from './probes.mjs';
import { seeded } from './random.mjs';
import { block } from './statements.mjs';
import { both, framed, inside, joined, pair, Scope } from './writer.mjs';

// The parameters and body of a function of two values. `path` is how later code calls it.
function routine(w, at, path, { takesCallback = true, ...changes }) {
  const givesValue = takesCallback || !!changes.yields;
  const abilities = { guarded: givesValue, canReturn: true, returnsValue: givesValue };
  const within = inside(at, { depth: 2, ...abilities, ...changes });
  w.usesMicrotasks = false;
  w.fuel = changes.yields ? 30 : 20;
  const plain = () => [0, 1].map(() => within.scope.define(within.scope.reserve(w))).join(', ');
  const hasDefaults = !w.cancels && !changes.yields && w.random.chance(0.4);
  const names = hasDefaults ? optionalParameters(w, within) : both`${plain()}`;
  const [opening, name] = region(w, within, 'call', 'caller()');
  within.region = name;
  const last = givesValue ? () => both`return ${expression(w, within)}` : undefined;
  const body = block(w, within, last);
  const isAsync = changes.yields === 'async';
  const known = { path, takesCallback, isAsync, usesMicrotasks: w.usesMicrotasks };
  (changes.yields ? w.generators : w.functions).push(known);
  // With this a generator surely waits.
  const first = `${within.indent}${opening}${isAsync ? 'await 0' : '0'}`;
  return {
    parameters: pair(`(${names.fs}${takesCallback ? ', %%' : ''})`, '(...given)'),
    body: pair(`\n${first}\n${body.fs}`, ` { ${framed(`let [${names.js}] = given; ${body.js}`)} }`),
  };
}

function generator(w, at) {
  const [name, waits] = [`g${w.id()}`, w.random.chance(0.6)];
  const changes = { takesCallback: false, waits, yields: waits ? 'async' : 'sync' };
  const { parameters, body } = routine(w, at, name, changes);
  const word = pair('func*', waits ? 'async function*' : 'function*');
  return both`${at.indent}${word} ${name}${parameters}${body}`;
}

function func(w, at) {
  const name = `g${w.id()}`;
  const { parameters, body } = routine(w, at, name, { takesCallback: w.random.chance(0.7) });
  return both`${at.indent}${pair('func', 'async function')} ${name}${parameters}${body}`;
}

function objectWithMethod(w, at) {
  const name = `g${w.id()}`;
  const { parameters, body } = routine(w, at, `${name}.run`, { hasThis: true });
  return pair(
    `${at.indent}${name}: {mark: 7, run: ${parameters.fs}:${body.fs}\n${at.indent}}`,
    `const ${name} = {mark: 7, async run${parameters.js}${body.js}};`,
  );
}

// Fields, accessors, a static method and a computed one, none of which can wait.
function otherMembers(w, at, indent) {
  const value = (changes) => both`note(${w.id()}, ${expression(w, { ...at, ...changes })})`;
  const ofClass = { hasThis: false, inClass: false };
  const field = (head, initial) => pair(`${head}: ${initial.fs}`, `${head} = ${initial.js};`);
  const method = (fs, js, result) =>
    pair(`${fs}\n${indent}  return ${result.fs}`, `${js} { return ${result.js}; }`);
  const key = `[note(${w.id()}, 'extra')]()`;
  const members = [
    field('early', value()),
    field('static total', value(ofClass)),
    method('get size()', 'get size()', both`this.early + ${value()}`),
    method('set size(size)', 'set size(size)', both`note(${w.id()}, size)`),
    method('static func read()', 'static read()', both`this.total`),
    method(`func ${key}`, key, value()),
  ];
  return both`${indent}${joined(members, `\n${indent}`)}`;
}

// A class with a `ctor` and a method, and an instance. `base` is the name of an earlier one.
function classOf(w, at, name, base) {
  const members = inside(at, { hasThis: true, inClass: true });
  const building = inside(members, { waits: false, noBlocks: true, depth: 1 });
  const header = base
    ? pair('ctor(mark) super(mark + 1)\n', 'constructor(mark) { super(mark + 1);')
    : pair(
        `ctor(mark)\n${building.indent}this.mark: mark\n`,
        'constructor(mark) { this.mark = mark;',
      );
  const constructor = both`${header}${building.indent}keep(${closure(w, building)})${pair('', '}')}`;
  const others = otherMembers(w, building, members.indent);
  const inherited = base && { ...w.functions.at(-1), path: 'super.run' };
  const { parameters, body } = routine(w, members, `an${name}.run`, {
    inMethod: true,
    base: inherited,
  });
  return both`${at.indent}class ${name}${base ? pair(`: ${base}`, ` extends ${base}`) : ''}${pair('', ' {')}
${members.indent}${constructor}
${others}
${members.indent}${pair('func', 'async')} run${parameters}${body}${pair('', '}')}
${at.indent}${pair(`an${name}: ${name}(1)`, `const an${name} = new ${name}(1);`)}
${at.indent}an${name}.size += ${name}.read() + an${name}.extra()${pair('', ';')}`;
}

function classes(w, at) {
  const [base, derived] = [`C${w.id()}`, `C${w.id()}`];
  return both`${classOf(w, at, base)}\n${classOf(w, at, derived, base)}`;
}

// `kind` is 'callback' (a `%%` function), 'plain' (a function without) or 'file' (the top level).
// One that `cancels` has no twin.
export function program(seed, kind, { cancels = false } = {}) {
  let lastId = 0;
  const w = {
    random: seeded(seed),
    id: () => ++lastId,
    lastId: () => lastId,
    functions: [],
    generators: [],
    cancels,
    fuel: 20,
  };
  const at = {
    scope: new Scope(),
    indent: kind === 'file' ? '' : '  ',
    depth: 4,
    loops: 0,
    waits: true,
    guarded: kind === 'callback',
    canReturn: kind !== 'file',
    returnsValue: kind === 'callback',
    region: 'null',
  };
  const declaration = () =>
    w.random.pick([func, func, objectWithMethod, classes, generator, generator, generator])(w, at);
  const parts = Array.from({ length: w.random.below(4) }, declaration);
  // A few are long enough to pass the 32 plain waits, and to be cut into sibling functions.
  const isLong = !cancels && w.random.chance(0.1);
  w.fuel = isLong ? 300 : 70;
  parts.push(block(w, { ...at, longest: isLong ? 40 : 6 }, () => both`note(0)`));
  const header = {
    callback: `export func p${seed}(%%)\n`,
    plain: `export func p${seed}()\n`,
    file: '',
  }[kind];
  const side = (name) => parts.map((part) => part[name]).join('\n');
  return pair(`${header}${side('fs')}\n`, framed(side('js')));
}
