// How long a program takes to start through each way of running it, beside its compiled output.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { application } from './support/application.mjs';
import { asyncify, compare, machine, root, scratch, table } from './support/harness.mjs';

const npm = path.join(root, 'npm');
execFileSync(process.execPath, [path.join(npm, 'build.mjs')], { stdio: 'inherit' });

/** @param {number} count How many files of 100 lines the program imports. */
function waysToRun(count) {
  const folder = `starting/${count}`;
  const imports = Array.from({ length: count }, (_, index) => {
    scratch(`${folder}/src/${index}.fs`, application(index, (_, lines) => lines >= 100).fs);
    return `import './${index}.fs'\n`;
  });
  const main = scratch(`${folder}/src/main.fs`, `${imports.join('')}console.log('started')\n`);
  const dist = path.join(main, '../../dist');
  execFileSync(asyncify, [path.dirname(main), '-d', dist], { stdio: 'ignore' });
  for (const place of ['src', 'dist']) scratch(`${folder}/${place}/platform.js`, '');
  const node = process.execPath;
  return {
    'Compiled beforehand': { command: [node, path.join(dist, 'main.js')] },
    '`asyncify run`': { command: [asyncify, 'run', main] },
    "The npm command's `run`": { command: [node, path.join(npm, 'bin/asyncify.cjs'), 'run', main] },
    'The loader': { command: [node, '--import', path.join(npm, 'lib/register.cjs'), main] },
  };
}

console.log(`${machine}\n`);
const [small, large] = [0, 100].map((count) => compare(waysToRun(count), 9));
table(
  ['Way', 'One file, wall ms', '100 imported files, wall ms'],
  Object.keys(small).map((way) => [way, small[way].wall.toFixed(0), large[way].wall.toFixed(0)]),
);
