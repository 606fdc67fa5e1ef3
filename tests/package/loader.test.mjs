// The loader, on each Node that `.ci/install-programs` pins.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import path from 'node:path';
import test from 'node:test';
import { folder, nodes, run, until, write } from './installed.mjs';

const LOADER = ['--import', 'asyncify-lang/register'];

write({
  'app #1/main.fs': `import {twice} from './lib.fs'
console.log(twice(2, %%), require('./lib.fs').default, require.main = module, process.argv[2])
console.log(require('./plain.cjs'))
twice(null, %%)`,
  'app #1/lib.fs': `export default: 'default'
export func twice(n, %%)
    setTimeout(%, 0)
    return n.valueOf() * 2`,
  'app #1/plain.cjs': 'module.exports = typeof require.cache;',
  'app #1/user.mjs':
    "import name, { twice } from './lib.fs'; console.log(name, await twice(3)); await twice(null);",
  'app #1/wrong.fs': 'oops',
});

for (const [version, node] of Object.entries(nodes)) {
  const start = (...words) => run(node, [...LOADER, ...words]);

  test(`the loader runs, requires and imports source files on Node ${version}`, () => {
    for (const [ran, printed] of [
      [start('app #1/main.fs', 'word'), '4 default true word\nobject\n'],
      [start('app #1/user.mjs'), 'default 6\n'],
    ]) {
      assert.equal(ran.stdout, printed, ran.stderr);
      assert.match(ran.stderr, /at (\S+\.)?twice \(\S*app #1\/lib\.fs:4:14/);
      assert.doesNotMatch(ran.stderr, /Warning/);
    }
    assert.match(start('app #1/wrong.fs').stderr, /`oops` is not defined/);
  });

  for (const entry of ['watched.fs', 'watched.mjs']) {
    test(`node --watch ${entry} sees an include on Node ${version}`, async (t) => {
      const at = (name) => path.join(`watch-${version}-${entry}`, name);
      write({
        [at('watched.fs')]: "include './parts/part.fs' as part\nconsole.log(part.word)",
        [at('watched.mjs')]: "import './watched.fs';",
        [at('parts/part.fs')]: "export word: 'before'",
      });
      const watcher = spawn(node, ['--watch', ...LOADER, at(entry)], { cwd: folder });
      t.after(() => watcher.kill());
      let printed = '';
      watcher.stdout.on('data', (text) => (printed += text));
      await until(() => printed.includes('before'));
      await until(
        () => printed.includes('after'),
        () => write({ [at('parts/part.fs')]: "export word: 'after'" }),
      );
    });
  }
}
