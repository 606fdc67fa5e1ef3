// The WebAssembly compiler on a host with Windows's rules for paths.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { folder, read, require, write } from './installed.mjs';

const { win32 } = path;
const ROOTS = { 'C:\\': 'drive', '\\\\server\\share\\': 'share' };

function onDisk(file) {
  assert.doesNotMatch(file, /\//);
  const whole = win32.resolve('C:\\work', file);
  const { root } = win32.parse(whole);
  return path.join(folder, ROOTS[root] ?? 'absent', ...whole.slice(root.length).split('\\'));
}

function onWindows(file) {
  const [place, ...steps] = path.relative(folder, file).split('/');
  return win32.join(
    Object.keys(ROOTS).find((root) => ROOTS[root] === place),
    ...steps,
  );
}

const windowsFs = {
  realpathSync: { native: (file) => onWindows(fs.realpathSync(onDisk(file))) },
  renameSync: (from, to) => fs.renameSync(onDisk(from), onDisk(to)),
};
for (const verb of ['readFile', 'writeFile', 'readdir', 'stat', 'lstat', 'mkdir', 'chmod', 'rm'])
  windowsFs[`${verb}Sync`] = (file, ...rest) => fs[`${verb}Sync`](onDisk(file), ...rest);

const lib = (name) => require(path.join(folder, 'node_modules/asyncify-lang/lib', name));
const system = lib('node.cjs')(windowsFs, win32);

for (const root of ['drive/work', 'share/work']) {
  write({
    [`${root}/src/deep/main.fs`]: `include '../parts/near.fs' as near
include 'far.fs' as far
import {word} from '../lib.fs'`,
    [`${root}/src/parts/near.fs`]: "import '../lib.fs'",
    [`${root}/src/lib.fs`]: 'export word: 1',
    [`${root}/vendor/far.fs`]: 'export far: 1',
  });
}

for (const [start, place] of [
  ['', 'drive'],
  ['C:\\work\\', 'drive'],
  ['\\\\server\\share\\work\\', 'share'],
]) {
  test(`compile finds includes below ${start || 'the working folder'}`, () => {
    const names = ['src\\deep\\main.fs', 'src\\parts\\near.fs', 'vendor\\far.fs', 'src\\lib.fs'];
    const { code, files } = system.compile(read(`${place}/work/src/deep/main.fs`), {
      filename: start + names[0],
      includeDirs: [`${start}vendor`],
    });
    assert.deepEqual(
      files,
      names.map((name) => start + name),
    );
    assert.equal(code.match(/require\('\.\.\/lib\.fs'\)/g).length, 2);
  });

  test(`a folder below ${start || 'the working folder'} is mirrored, with relative maps`, () => {
    fs.rmSync(path.join(folder, place, 'work/dist'), { recursive: true, force: true });
    const words = [`${start}src`, '-d', `${start}dist\\js`, '-I', `${start}vendor`, '--source-map'];
    lib('command.cjs')([...words, '--exclude', 'parts\\*'], system);
    assert.equal(process.exitCode, undefined);
    assert.deepEqual(JSON.parse(read(`${place}/work/dist/js/deep/main.js.map`)).sources, [
      '../../../src/parts/near.fs',
      '../../../vendor/far.fs',
      '../../../src/deep/main.fs',
    ]);
    assert.equal(fs.existsSync(path.join(folder, place, 'work/dist/js/parts/near.js')), false);
  });
}
