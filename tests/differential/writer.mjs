// What the expression and statement writers share. Every piece of a program is a pair:
// `fs` in the dialect, and `js` in JavaScript with native `await`.

// Fills both templates: `both` for text that is the same, `pair` for text that is not.
export const pair = (fs, js) => ({ fs, js });
export function both(strings, ...parts) {
  const side = (name) => String.raw({ raw: strings }, ...parts.map((part) => part[name] ?? part));
  return pair(side('fs'), side('js'));
}
export const joined = (parts, glue) =>
  pair(parts.map((p) => p.fs).join(glue), parts.map((p) => p.js).join(glue));

const POOL = ['a', 'b', 'c', 'd', 'result', 'error'];

// Few names, so that blocks shadow and reuse them.
export class Scope {
  constructor(parent) {
    this.parent = parent;
    this.defined = new Set();
    this.touched = new Set();
    this.pending = new Set();
  }

  visible() {
    return POOL.filter((name) => {
      let scope = this;
      while (scope && !scope.defined.has(name) && !scope.pending.has(name)) scope = scope.parent;
      return scope?.defined.has(name);
    });
  }

  use(name) {
    for (let scope = this; !scope.defined.has(name); scope = scope.parent) scope.touched.add(name);
    return name;
  }

  // A name that this block may still define, and that nothing uses until `define`.
  reserve(writer) {
    const free = POOL.filter(
      (name) => ![this.defined, this.touched, this.pending].some((set) => set.has(name)),
    );
    const name = free.length ? writer.random.pick(free) : `v${writer.id()}`;
    this.pending.add(name);
    return name;
  }

  define(name) {
    this.pending.delete(name);
    this.defined.add(name);
    return name;
  }
}

// The place of a nested block.
export const inside = (at, changes) => ({
  ...at,
  scope: new Scope(at.scope),
  indent: at.indent + '  ',
  depth: at.depth - 1,
  ...changes,
});

// The twin of a function's body, and of a loop's pass. Their open `%` calls close when they end.
export const framed = (body) =>
  `const frame = {}; try { ${body} } finally { closeCalls(frame, 0); }`;
export const onePass = (at, body) => `try { ${body} } finally { closeCalls(frame, ${at.loops}); }`;
