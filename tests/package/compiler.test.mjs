// `compile` and the command.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { command, folder, read, require, root, run, write } from './installed.mjs';

const { compile, CompileError } = require('asyncify-lang');

test('every fixture gives the bytes of the native binary', () => {
  const fixtures = path.join(root, 'fixtures');
  const sources = fs
    .readdirSync(fixtures, { recursive: true })
    .filter((name) => /\.(fs|lisp)$/.test(name) && !name.includes('parts'));
  assert.ok(sources.length > 100);
  for (const name of sources) {
    process.chdir(path.join(fixtures, path.dirname(name)));
    const { name: stem, base: filename } = path.parse(name);
    const expected = ['js', 'report'].map((extension) =>
      fs.existsSync(`${stem}.${extension}`) ? fs.readFileSync(`${stem}.${extension}`, 'utf8') : '',
    );
    const rendered = (diagnostics) =>
      diagnostics.map((diagnostic) => `${diagnostic.rendered}\n`).join('');
    let actual;
    try {
      const { code, warnings } = compile(fs.readFileSync(filename), { filename });
      actual = [code.split('\n// Run-time support')[0], rendered(warnings)];
    } catch (error) {
      actual = ['', rendered(error.diagnostics)];
    }
    assert.deepEqual(actual, expected, name);
  }
});

test('compile gives its parts, and throws diagnostics', () => {
  write({ 'lib/a.fs': 'export n: 1' });
  const filename = path.join(folder, 'main.fs');
  const { code, map, warnings, files } = compile("include './lib/a.fs' as a\nprocess.on('😀', %)", {
    filename,
    format: 'esm',
    sourceMap: true,
  });
  assert.match(code, /😀/);
  assert.deepEqual(
    [map.version, map.sources, warnings[0].code],
    [3, [...files.toReversed(), 'asyncify-helpers'], 'resumes-once'],
  );
  assert.deepEqual(files, [filename, path.join(folder, 'lib/a.fs')]);
  assert.throws(
    () => compile('\nconsle'),
    (error) => {
      assert.ok(error instanceof CompileError);
      assert.match(error.message, /2 │ consle/);
      return (
        error.diagnostics[0].line === 2 && error.diagnostics[0].help === 'did you mean `console`?'
      );
    },
  );
  assert.throws(() => compile('', { format: 'amd' }), TypeError);
  assert.throws(() => compile('', { sourcemap: true }), /not an option/);
});

test('the nesting limit acts before the stack ends', () => {
  const blocks = (depth) =>
    Array.from({ length: depth }, (_, level) => `${' '.repeat(level)}x(():\n`).join('') +
    `${' '.repeat(depth)}x${')'.repeat(depth)}`;
  const around = (open, close) => (depth) => `${open.repeat(depth)}x${close.repeat(depth)}`;
  for (const shape of [
    around('x(', ')'),
    around('{a: ', '}'),
    around('- ', ''),
    around('(x || x && x = x | x + x * -', ')'),
    (depth) => blocks(Math.min(depth, 1000)),
  ]) {
    assert.match(compile(`y: ${shape(256)}`.replace('y: x(', 'x('), { externs: ['x'] }).code, /x/);
    assert.throws(
      () => compile(`y: ${shape(100_000)}`),
      (error) => error.diagnostics[0].code === 'too-deep',
    );
  }
  assert.throws(() => compile(`/${'('.repeat(100_000)}/`), CompileError);
  assert.match(compile(`/${'a|'.repeat(5000)}/`).code, /a\|a/);
  assert.match(compile(`x${'.y()'.repeat(100_000)}`, { externs: ['x'] }).code, /y/);
});

test('it can be imported, has types, and has no install script', () => {
  write({
    'user.mts':
      "import { compile } from 'asyncify-lang';\nimport 'asyncify-lang/register';\nimport * as loader from 'asyncify-lang/register';\nimport vite from 'asyncify-lang/vite';\nconst code: string = compile('', { format: 'esm' }).code;\nvite({ exclude: /x/ });\n// @ts-expect-error\ncompile(1);",
  });
  const checked = run(path.join(root, 'node_modules/.bin/tsc'), [
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    'user.mts',
  ]);
  assert.deepEqual([checked.stdout, checked.status], ['', 0]);
  assert.match(
    run('node', [
      '--input-type=module',
      '-e',
      "import { compile } from 'asyncify-lang'; console.log(compile('Date()').code)",
    ]).stdout,
    /Date\(\);/,
  );
  assert.deepEqual(Object.keys(require('asyncify-lang/package.json').scripts), ['prepack']);
});

test('the command does what the native one does', () => {
  write({
    'src/a.fs': "include '../lib/b.fs' as b\nconsole.log(b.n)",
    'src/deep/c.fs': 'export c: 1',
    'lib/b.fs': 'export n: 2',
  });
  assert.equal(run('npx', ['--no', '--', 'asyncify', 'src/a.fs', '-o', 'out/a.js']).status, 0);
  assert.equal(run('node', ['out/a.js']).stdout, '2\n');
  const flags = ['src', '-d', 'dist', '--format', 'esm', '--source-map'];
  assert.equal(run(command, flags).stderr, 'compiled 2 files to dist\n');
  assert.equal(
    run(process.env.ASYNCIFY, [...flags, '--verify']).stderr,
    'verified 2 files in dist\n',
  );
  assert.equal(
    run(command, [], { input: read('src/deep/c.fs') }).stdout,
    run(process.env.ASYNCIFY, ['src/deep/c.fs']).stdout,
  );
  const statuses = [['absent.fs'], ['src/a.fs', '-o', 'lib/b.fs'], ['--nonsense'], ['--help']].map(
    (words) => run(command, words).status,
  );
  assert.deepEqual(statuses, [1, 1, 2, 0]);
});
