// Running a program in the playground.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { address, root, run, shows, texts, visit } from './site.mjs';

const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');

test('Next leads through the tour, whose examples run, and nothing comes from another host', async () => {
  const page = await visit();
  const endings = [
    /^root:x:0:0/,
    /^hot tea and hot toast\n$/,
    /^no note: ENOENT\ndone either way\n$/,
    /attempt 2: busy\nthe answer\n$/,
    /'tuesday.txt' +36\n$/,
    /^waited 200\nwaited 100\nwaited 600\n\[ 0.6, 0.2, 0.1 \]\n$/,
    /Buy tea.\nas a promise: Water the plants.\n$/,
    /^22 24\n$/,
    /row 3a\nthe source is closed\n$/,
    /round 2\ncleaned up\nnot done within 500 ms\n$/,
  ];
  for (const ending of endings) {
    assert.deepEqual(await texts(page, '#problems li'), []);
    assert.match(await run(page), ending);
    await page.click('#next');
  }
  assert.equal(await page.inputValue('#programs'), 'Your own program');
  assert.deepEqual(
    page.requested.filter((url) => !url.replace('blob:', '').startsWith(address)),
    [],
  );
});

test("the README's first example runs", async () => {
  const [, first] = /```fs\n([^]*?)```/.exec(read('README.md'));
  assert.match(await run(await visit(first)), /^<Buffer 72 6f 6f 74 /);
});

test('an uncaught error is shown, and its line is marked', async () => {
  const waiting = 'func f(%%)\n    setTimeout(%, 1)\n';
  for (const [code, words] of [
    ['x: 1\nnull.a # here', 'TypeError'],
    [`${waiting}    null.a # here\nf(%%)`, 'TypeError'],
    [`${waiting}    throw 'plain' # here\nf(%%)`, "Uncaught 'plain'"],
    [`${waiting}    throw Error('late') # here\nf(undefined)`, 'late'],
    ["fs: require('fs')\nfs.readFile('absent', %%) # here\n0", 'ENOENT'],
    ["x: 1\nawait Promise.reject(RangeError('no')) # here", 'RangeError: no'],
    ["for i range 2500\n    console.log(i)\nthrow Error('last') # here", 'last'],
    ['x: 1\nfor item in 5 # here\n    0', 'cannot go through a number'],
    ["x: 1\nrequire('node:http') # here", 'needs Node'],
    ['x: 1\nprocess.memoryUsage() # here', 'process.memoryUsage needs Node'],
  ]) {
    const page = await visit(code);
    await run(page, 'failed');
    assert.ok((await page.textContent('#output .error')).includes(words), code);
    assert.match(await page.textContent('.failed-line'), /# here$/, code);
    await page.context().close();
  }
});

test('running, finished and stopped differ', async () => {
  const page = await visit('x: 1');
  await run(page, 'finished');
  assert.ok(await page.isDisabled('#stop'));
  for (const code of ['while true\n    0', 'setInterval((): 0, 5)']) {
    const endless = await visit(code);
    const started = endless.waitForEvent('worker');
    await run(endless, 'running');
    await Promise.all([(await started).waitForEvent('close'), endless.click('#stop')]);
    assert.equal(await endless.textContent('#state'), 'stopped');
    assert.ok(await endless.isDisabled('#stop'));
  }
});

test('the output is bounded by its text, and not only by its lines', async () => {
  const page = await visit("xs: []\nwhile true\n    xs.push('a'.repeat(500))\n    console.log(xs)");
  await page.click('#run');
  await shows(page, '#output', 'the rest of the output is not shown');
  await page.click('#stop');
  assert.ok((await page.textContent('#output')).length < 210_000);
});

test('the output follows its end, unless the reader has scrolled back', async () => {
  const page = await visit('for i range 1500\n    console.log(i)\n    setTimeout(%, 5)');
  const top = () => page.evaluate("document.getElementById('output').scrollTop");
  await page.click('#run');
  await shows(page, '#output', '60');
  assert.ok((await top()) > 0);
  await page.evaluate("document.getElementById('output').scrollTop = 0");
  await shows(page, '#output', '200');
  assert.equal(await top(), 0);
});

test('the console, process, Buffer and fs do what one expects', async () => {
  const page = await visit(`import fs from 'node:fs'
console.table([{a: 1, b: 'x'}, {a: 22}])
console.group('outer')
console.dir('text')
console.groupEnd()
console.assert(true, 'silent')
console.assert(false, 'loud', 1)
console.count()
console.count()
process.stdout.write(Buffer.from('é').toString('base64') + '\\n')
fs.mkdir('a/b', {recursive: true}, %%)
fs.writeFile('a/b/c.txt', 'one', %%)
await fs.promises.appendFile('/a/b/../b/c.txt', ' two')
for await piece in fs.createReadStream('a/b/c.txt', 'utf8')
    console.log(piece, fs.readdirSync('a'), process.env.HOME)
console.time('t')
console.timeEnd('t')
process.exit()
console.log('too late')`);
  const lines = (await run(page)).replace(/t: [\d.]+ms/, 't: 0ms').split('\n');
  assert.deepEqual(lines, [
    '(index)  a   b',
    '───────  ──  ───',
    "0        1   'x'",
    '1        22',
    'outer',
    "  'text'",
    'Assertion failed: loud 1',
    'default: 1',
    'default: 2',
    'w6k=',
    "one two [ 'b' ] undefined",
    't: 0ms',
    '',
  ]);
});
