// The cost for each byte of unusual inputs and of each interface, against the main benchmark's.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { application } from './support/application.mjs';
import {
  asyncify,
  compare,
  machine,
  median,
  outputFolder,
  root,
  scratch,
  table,
} from './support/harness.mjs';
import { SHAPES, main } from './support/shapes.mjs';

/** @typedef {import('./support/harness.mjs').Run & {bytes: number}} SizedRun */

const out = path.join(outputFolder, 'out.js');

/** @type {(text: string, flags?: string[], status?: number) => SizedRun} */
function compiling(text, flags = ['-o', out], status = 0) {
  return {
    command: [asyncify, scratch(`shapes/${text.length}-${flags.length}.fs`, text), ...flags],
    status,
    bytes: Buffer.byteLength(text),
  };
}

/** @type {(bytes: number) => SizedRun} */
function including(bytes) {
  const parts = Array.from(
    { length: bytes / 2000 },
    (_, index) => application(index, (size) => size >= 1700).fs,
  );
  parts.forEach((text, index) => scratch(`shapes/parts/${index}.fs`, text));
  const run = compiling(
    parts.map((_, index) => `include './parts/${index}.fs' as part${index}\n`).join(''),
  );
  return { ...run, bytes: run.bytes + parts.join('').length };
}

/** @type {(bytes: number) => SizedRun} */
function importing(bytes) {
  const texts = Array.from({ length: bytes / 2000 }, (_, index) => {
    const imports = [1, 2, 3].filter((back) => back <= index);
    const head = imports.map((back) => `import './${index - back}.fs'\n`).join('');
    return head + application(index, (size) => size >= 1700).fs;
  });
  const [first] = texts.map((text, index) => scratch(`shapes/modules${bytes}/${index}.fs`, text));
  return {
    command: [asyncify, path.dirname(first), '-d', outputFolder],
    bytes: texts.join('').length,
  };
}

/** @type {(bytes: number, words: (file: string) => string[], isPiped?: boolean) => SizedRun} */
function through(bytes, words, isPiped) {
  const file = scratch(`shapes/main${bytes}/app.fs`, main(bytes));
  return { command: words(file), stdin: isPiped ? file : undefined, bytes };
}

execFileSync('cargo', ['build', '--quiet', '--release', '--example', 'library'], {
  cwd: root,
  stdio: 'inherit',
});
/** @type {Record<string, (bytes: number) => SizedRun>} */
const CASES = {
  'The main benchmark': (bytes) => compiling(main(bytes)),
  ...Object.fromEntries(
    Object.entries(SHAPES).map(([name, make]) => [
      name,
      (/** @type {number} */ bytes) => compiling(make(bytes)),
    ]),
  ),
  '500 included files': including,
  '500 files that import one another, with `-d`': importing,
  '1,000 name errors': (bytes) =>
    compiling(
      main(bytes).replace(/results\.push/g, (text, at) => (at % 2 ? text : 'resuls.push')),
      undefined,
      1,
    ),
  '1,000 syntax errors': (bytes) =>
    compiling(main(bytes).replaceAll('total: 0', 'total == 0'), undefined, 1),
  'An error on the last line': (bytes) => compiling(`${main(bytes)}oops(\n`, undefined, 1),
  'Standard input': (bytes) => through(bytes, () => [asyncify], true),
  '`check`': (bytes) => through(bytes, (file) => [asyncify, 'check', file]),
  '`-d`': (bytes) =>
    through(bytes, (file) => [asyncify, path.dirname(file), '-d', path.dirname(out)]),
  'The library, system allocator': (bytes) =>
    through(bytes, (file) => [path.join(root, 'target/release/examples/library'), file]),
};

console.log(`${machine}\n`);
const [small, large] = [1e6, 1e7].map((bytes) => {
  const runs = Object.fromEntries(Object.entries(CASES).map(([name, make]) => [name, make(bytes)]));
  return Object.entries(compare(runs, bytes > 1e6 ? 3 : 9)).map(
    ([name, cost]) => cost.cpu / (runs[name].bytes / 1e6),
  );
});
table(
  ['Input or interface', 'CPU ms for 1 MB', '÷ main', 'CPU ms a MB, at 10 MB'],
  Object.keys(CASES).map((name, index) => [
    name,
    small[index].toFixed(1),
    (small[index] / small[0]).toFixed(2),
    large[index].toFixed(1),
  ]),
);

const files = Array.from({ length: 200 }, (_, seed) =>
  scratch(`shapes/watched/${seed}.fs`, application(seed, (_, lines) => lines >= 300).fs),
);
const watcher = spawn(asyncify, [
  path.dirname(files[0]),
  '-d',
  path.join(path.dirname(out), 'built'),
  '--watch',
]);
await once(watcher.stderr, 'data');
const delays = [];
for (const file of files.slice(0, 21)) {
  const start = performance.now();
  fs.appendFileSync(file, '0\n');
  await once(watcher.stderr, 'data');
  delays.push(performance.now() - start);
}
watcher.kill();
console.log(
  `From a save to the end of its rebuild, among 200 watched files: ${median(delays).toFixed(0)} ms.`,
);
