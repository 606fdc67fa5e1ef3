// What the everyday forms cost as ES5, beside the engine's own.
import { execFileSync } from 'node:child_process';
import { asyncify, machine, median, scratch, table } from './support/harness.mjs';

const ROUNDS = 3;
const PASSES = 2e6;

/** Each is a name, and a function `f` of a number in the dialect and in JavaScript. */
const FORMS = [
  [
    'Defaults and patterns',
    'g: ({a, b := 2}, c := 3): a + b + c\nf: (n): g({a: n})',
    'const g = ({a, b = 2}, c = 3) => a + b + c, f = (n) => g({a: n});',
  ],
  [
    '`?.` and `??`',
    'rows: [null, {a: {b: 1}}]\nf: (n): rows[n & 1]?.a?.b ?? 2',
    'const rows = [null, {a: {b: 1}}], f = (n) => rows[n & 1]?.a?.b ?? 2;',
  ],
  [
    'List spread',
    'xs: [1, 2, 3, 4]\nf: (n): [n, ...xs][n & 3]',
    'const xs = [1, 2, 3, 4], f = (n) => [n, ...xs][n & 3];',
  ],
  [
    'Spread and rest in a call',
    'xs: [1, 2, 3]\ng: (a, ...r): a + r.length\nf: (n): g(n, ...xs)',
    'const xs = [1, 2, 3], g = (a, ...r) => a + r.length, f = (n) => g(n, ...xs);',
  ],
  [
    'Object spread',
    'o: {a: 1, b: 2, c: 3}\nf: (n): {...o, b: n}.b',
    'const o = {a: 1, b: 2, c: 3}, f = (n) => ({...o, b: n}).b;',
  ],
  [
    'Fields and a getter',
    'class A\n  a: 1\n  b: []\n  get c()\n    return this.a\nf: (n): *A().c + n',
    'class A { a = 1; b = []; get c() { return this.a; } } const f = (n) => new A().c + n;',
  ],
];

const DRIVER = `
var sum = 0, start = process.cpuUsage();
for (var pass = 0; pass < ${PASSES}; pass++) sum += f(pass);
var used = process.cpuUsage(start);
console.log(JSON.stringify({ sum: sum, cpu: used.user + used.system }));`;

/**
 * @param {string} file
 * @returns {{sum: number, cpu: number}}
 */
const run = (file) => JSON.parse(execFileSync(process.execPath, [file], { encoding: 'utf8' }));

console.log(`${machine}\n`);
const rows = FORMS.map(([name, dialect, native]) => {
  const compiled = execFileSync(asyncify, { input: dialect, encoding: 'utf8' });
  const files = [scratch('ours.cjs', compiled + DRIVER), scratch('native.cjs', native + DRIVER)];
  const rounds = Array.from({ length: ROUNDS }, () => files.map(run));
  if (rounds.some(([ours, theirs]) => ours.sum !== theirs.sum)) throw new Error(`${name} differs`);
  const [ours, theirs] = files.map((_, way) => median(rounds.map((round) => round[way].cpu)));
  const perPass = [ours, theirs].map((cpu) => ((cpu * 1000) / PASSES).toFixed(0));
  return [name, ...perPass, `${(ours / theirs).toFixed(1)}x`];
});
table(['Form', 'asyncify, ns', 'Native, ns', 'asyncify ÷ native'], rows);
