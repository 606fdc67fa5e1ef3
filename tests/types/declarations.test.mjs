// `--declaration`. BLESS=1 rewrites exported.d.ts.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { project, withTypeScript } from '../support/project.mjs';
import { until } from '../support/until.mjs';
import { STRICT, compiles, consumer, root } from './consumer.mjs';

test('a strict consumer takes right calls and refuses wrong ones, in both formats', (t) => {
  const folder = project(t, {
    'a.mts': consumer('cache-library'),
    'b.cts': consumer('cache-library'),
    'tsconfig.json': JSON.stringify({ compilerOptions: STRICT, files: ['a.mts', 'b.cts'] }),
  });
  withTypeScript(folder);
  fs.cpSync(path.join(root, 'examples/cache-library'), folder.at('library'), { recursive: true });
  fs.symlinkSync(folder.at('library'), folder.at('node_modules/cache-library'));
  const { build } = JSON.parse(folder.read('library/package.json')).scripts;
  const built = folder.shell(`cd library && ${build.replaceAll('asyncify', '"$ASYNCIFY"')}`);
  assert.equal(built.status, 0, built.stderr);
  for (const compiler of ['typescript-5', 'typescript']) compiles(compiler, folder.at(''));
  for (const program of ['a.mjs', 'b.cjs'])
    assert.equal(folder.shell(`node ${program}`).stdout, 'A 4\nundefined undefined text text 2\n');
});

test('every form of export reads well, and stands alone', (t) => {
  const folder = project(t, { 'tsconfig.json': JSON.stringify({ compilerOptions: STRICT }) });
  withTypeScript(folder);
  for (const name of ['exported.fs', 'parts'])
    fs.cpSync(path.join(import.meta.dirname, name), folder.at(name), { recursive: true });
  assert.equal(folder.run('exported.fs', '-o', 'out/a.js', '--declaration').stderr, '');
  const snapshot = path.join(import.meta.dirname, 'exported.d.ts');
  if (process.env.BLESS) fs.copyFileSync(folder.at('out/a.d.ts'), snapshot);
  assert.equal(folder.read('out/a.d.ts'), fs.readFileSync(snapshot, 'utf8'));
  compiles('typescript', folder.at(''));
});

test('declarations are verified, and watched', async (t) => {
  const folder = project(t, {
    'src/a.fs': "import {b} from './b.fs'\nexport a: [b]",
    'src/b.fs': 'export b: 1',
  });
  withTypeScript(folder);
  const words = ['src', '-d', 'dist', '--declaration'];
  folder.run(...words);
  assert.equal(folder.run(...words, '--verify').status, 0);
  folder.write({ 'src/b.fs': "export b: 'b'" });
  assert.match(folder.run(...words, '--verify').stdout, /^\+export declare const a: string\[\]/m);
  folder.start(...words, '--watch');
  await until(() => folder.read('dist/a.d.ts').includes('string[]'));
  const change = () => folder.write({ 'src/b.fs': 'export b: true' });
  await until(() => folder.read('dist/a.d.ts').includes('boolean[]'), change);
});
