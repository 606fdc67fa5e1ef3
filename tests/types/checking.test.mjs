// `check --types`: what it must catch, and what it must leave alone.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { project, withTypeScript } from '../support/project.mjs';

const root = path.join(import.meta.dirname, '../..');

function typed(t, files = {}) {
  const folder = project(t, files);
  withTypeScript(folder);
  return folder;
}

function errorsOf({ run }, ...paths) {
  const { stderr } = run('check', '--types', '--message-format=json', ...paths);
  const all = stderr.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
  return all.filter(({ severity }) => severity === 'error');
}

for (const lineEnd of ['\n', '\r\n'])
  test(`each planted mistake is caught at its place, with ${JSON.stringify(lineEnd)}`, (t) => {
    const source = fs.readFileSync(path.join(import.meta.dirname, 'mistaken.fs'), 'utf8');
    const folder = typed(t, { 'a.fs': source.replaceAll('\n', lineEnd) });
    fs.cpSync(path.join(import.meta.dirname, 'parts'), folder.at('parts'), { recursive: true });
    const planted = source.split('\n').flatMap((text, line) => {
      const [, blanks, words] = /^(# +)\^ (.*)/.exec(text) ?? [];
      return words ? { place: `${line}:${blanks.length + 1}`, words } : [];
    });
    const errors = errorsOf(folder, 'a.fs');
    assert.deepEqual(
      errors.map(({ line, column }) => `${line}:${column}`),
      planted.map(({ place }) => place),
    );
    for (const [index, { code, file, message, help }] of errors.entries()) {
      assert.deepEqual([code, file], ['type-error', 'a.fs']);
      assert.ok(`${message} ${help}`.includes(planted[index].words), `${message} ${help}`);
      assert.doesNotMatch(`${message} ${help}`, /\$\w|\w\$|#body|\.fs\.js|Anonymous/);
    }
  });

test('the examples pass, leniently and strictly', (t) => {
  const folder = typed(t);
  fs.symlinkSync(path.join(root, 'node_modules/pg'), folder.at('node_modules/pg'));
  const filter = (file) => !/(target|dist|node_modules)$/.test(file);
  for (const name of ['examples', 'playground/examples'])
    fs.cpSync(path.join(root, name), folder.at(name), { recursive: true, filter });
  assert.deepEqual(errorsOf(folder, '.'), []);
  folder.write({ 'tsconfig.json': '{"compilerOptions": {"strict": true}}' });
  assert.deepEqual(errorsOf(folder, '.'), []);
});

// What each does is an error to TypeScript in plain JavaScript too.
const ODD_FIXTURES = {
  'contract/once': 'gives a text as a limit',
  'contract/what-needs-no-temporary': "replaces the host's functions with other values",
  'core/inheritance': 'extends a function, and returns another object from a constructor',
  'core/parentheses': 'compares a number with a boolean, and calls `call` with nothing',
  'core/precedence': 'compares two different constants',
  'core/real-io': 'reads the port of what may be the name of a pipe',
  'everyday/forms-in-es5': 'passes an unknown option, and lengthens a tuple',
  'everyday/inherited-members':
    'constructs `this`, computes a key, and changes the type of a member',
  'everyday/words-stay-names': 'calls a number, and multiplies a function',
  'mended/constructors': 'extends a class whose constructor is private',
  'mended/inherited-export-names': 'reads what must not exist',
  'mended/what-a-loop-takes': 'loops over what has no items',
  'streams/clean-up': 'gives a text as a bound',
  'streams/generator-methods': 'returns a text from a generator that has none',
};

test('the other fixtures that run have no error', (t) => {
  const folder = typed(t);
  fs.cpSync(path.join(root, 'fixtures'), folder.at(''), { recursive: true });
  const outputs = fs
    .readdirSync(folder.at(''), { recursive: true })
    .filter((name) => /\.out$/.test(name));
  const sources = outputs
    .map((name) => name.replace(/out$/, 'fs'))
    .filter((name) => folder.read(name));
  assert.ok(sources.length > 70);
  const faulted = new Set(
    errorsOf(folder, ...sources).map(({ file }) => file.slice(0, -'.fs'.length)),
  );
  assert.deepEqual([...faulted].sort(), Object.keys(ODD_FIXTURES));
});

test("the project's tsconfig.json and its declarations count", (t) => {
  const folder = typed(t, {
    'a.fs': `## @typedef {{id: number}} Row

## @type {Row[]}
extern rows
extern build
## @type {import('./b.fs').Key}
key: 1
rows.at(0).id + build.number
`,
    'b.fs': '## @typedef {string} Key\nexport b: 1',
    'host.d.ts': 'declare const build: { name: string };',
  });
  const places = () => errorsOf(folder, 'a.fs').map(({ line, column }) => `${line}:${column}`);
  assert.deepEqual(places(), ['7:1']);
  folder.write({ 'tsconfig.json': '{"compilerOptions": {"strict": true, "module": "nodenext"}}' });
  assert.deepEqual(places(), ['7:1', '8:1', '8:23']);
  folder.write({ 'tsconfig.json': '{"compilerOptions": {"strict": 1}}' });
  assert.match(errorsOf(folder, 'a.fs')[0].message, /tsconfig.json: .*strict/);
});

test('a broken file has its own errors, and the type errors of its other lines', (t) => {
  const folder = typed(t, { 'a.fs': "if 'a'.nope == 1\n    'b'.nope\nunknown.a\n" });
  const found = errorsOf(folder, 'a.fs').map(({ line, code }) => `${line} ${code}`);
  assert.deepEqual(found.sort(), ['1 double-equals', '2 type-error', '3 undefined-name']);
  const options = { cwd: folder.at(''), input: 'Math.flor', encoding: 'utf8' };
  assert.match(
    spawnSync(process.env.ASYNCIFY, ['check', '--types', '-'], options).stderr,
    /'floor'/,
  );
});

test('without the types of Node, its modules are not checked', (t) => {
  const folder = typed(t, {
    'a.fs': "import fs from 'fs'\nfs.a(require('os').b, process.c, Buffer)",
  });
  fs.rmSync(folder.at('node_modules/@types/node'));
  const { status, stderr } = folder.run('check', '--types', 'a.fs');
  assert.deepEqual([status, /@types\/node/.test(stderr)], [0, true], stderr);
});

test('with no TypeScript, or an old one, it says what to install', (t) => {
  const folder = project(t, { 'a.fs': 'export a: 1' });
  assert.match(errorsOf(folder, 'a.fs')[0].help, /npm install --save-dev typescript/);
  assert.equal(folder.run('a.fs', '-o', 'a.js', '--declaration').status, 1);
  assert.equal(folder.read('a.js'), '');
  folder.write({ 'node_modules/typescript/package.json': '{"version": "5.9.3"}' });
  assert.match(errorsOf(folder, 'a.fs')[0].message, /7.1 or later.*5.9.3/);
});
