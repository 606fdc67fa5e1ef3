// What the native command and the npm one must both do. ASYNCIFY names the command.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import test from 'node:test';
import { project } from './support/project.mjs';
import { until } from './support/until.mjs';

const outcome = ({ stdout, stderr, status }) => [stdout, stderr, status];

for (const type of ['commonjs', 'module']) {
  test(`forks, workers and clusters load sources in a package of type ${type}`, (t) => {
    const { run, leftovers } = project(t, {
      'package.json': JSON.stringify({ type }),
      'word.fs': "export word: 'from ' + String(__debug__)",
      'other.fs':
        "import {word} from './word.fs'\nprocess.send(`other ${word}`, (): process.disconnect())",
      'main.fs': `import cluster from 'node:cluster'
import {fork} from 'node:child_process'
import {once} from 'node:events'
import {Worker, isMainThread, parentPort} from 'node:worker_threads'
import {word} from './word.fs'
ifnot isMainThread
    parentPort.postMessage(\`thread \${word}\`)
    throw Error('from the thread')
elif process.send
    process.send(\`\${cluster.isWorker} \${require.main = module} \${process.execArgv} \${word}\`, %%)
    process.exit()
else
    for start in [(): fork(__filename), (): cluster.fork(), (): fork('other.fs')]
        console.log(...(await once(start(), 'message')).slice(0, 1))
    thread: *Worker(__filename)
    failure: *Promise((resolve): thread.once('error', resolve))
    thread.once('message', %message)
    console.log(message, (await failure).message)`,
    });
    const printed =
      'false true  from 7\ntrue true  from 7\nother from 7\nthread from 7 from the thread\n';
    assert.deepEqual(outcome(run('-D', '7', 'run', 'main.fs')), [printed, '', 0]);
    assert.deepEqual(leftovers(), []);
  });
}

test('a program loads the sources that it names only as it runs', (t) => {
  const { run } = project(t, {
    'main.fs': `process.chdir('/')
console.log((await import(\`./plugins/\${process.argv[2]}.fs\`)).default, process.argv.slice(3))`,
    'plugins/a.fs': "include 'found.fs' as found\nexport default: found.word",
    'plugins/wrong.fs': 'oops',
    'parts/found.fs': "export word: 'a'",
  });
  const ran = run('run', '-I', 'parts', 'main.fs', 'a', '--watch', 'x\\y');
  assert.deepEqual(outcome(ran), ["a [ '--watch', 'x\\\\y' ]\n", '', 0]);
  assert.match(run('run', 'main.fs', 'wrong').stderr, /`oops` is not defined/);
});

test('an uncaught error keeps its cause, its code and its errors', (t) => {
  const { run } = project(t, {
    'main.fs': `inner: Object.assign(Error('inner'), {code: 'E_INNER'})
outer: AggregateError([inner, 'plain'], 'outer', {cause: RangeError('the cause')})
inner.cause: outer
throw outer`,
  });
  const { stderr, status } = run('run', 'main.fs');
  assert.equal(status, 1);
  for (const line of [
    /^Uncaught AggregateError: outer$/m,
    /^ {2}errors\[0\]: Error: inner$/m,
    /^ {4}code: 'E_INNER'$/m,
    /^ {2}errors\[1\]: 'plain'$/m,
    /^ {2}cause: RangeError: the cause$/m,
  ])
    assert.match(stderr, line);
});

test('the inspector gets a map, and can wait before the first line', async (t) => {
  const { run, start } = project(t, {
    'lib.fs': 'export n: 1',
    'main.fs': `import {Session, url} from 'node:inspector'
import './lib.fs'
session: *Session
session.connect()
session.on('Debugger.scriptParsed', ({params}):
    if params.url.endsWith('.fs.js')
        console.log(JSON.parse(atob(params.sourceMapURL.split(',')[1])).sources[0])
)
session.post('Debugger.enable')
session.disconnect()
console.log(url().split('/')[2].split(':')[0])`,
  });
  const { stdout } = run('run', '--inspect=127.0.0.1:0', 'main.fs');
  assert.deepEqual(stdout.trim().split('\n').sort(), ['127.0.0.1', 'lib.fs', 'main.fs']);
  const waiting = start('run', '--inspect-brk=0', 'main.fs');
  await until(() => waiting.text.includes('Debugger listening'));
  assert.doesNotMatch(waiting.text, /main\.fs/);
});

test('test runs each test file, and names the source of a failure', (t) => {
  const head = "import assert from 'node:assert'\nimport test from 'node:test'\n";
  const { run, write, leftovers } = project(t, {
    'src/half.fs': 'export func half(n, %%)\n    setTimeout(%, 1)\n    return n / 2',
    'src/half.test.fs': `${head}import {half} from './half.fs'
test('halves', (context, %%): assert.equal(half(4, %%), 2))`,
    'src/helper.fs': "throw Error('no test')",
  });
  const passed = run('test');
  assert.match(passed.stdout, /✔ halves/);
  assert.deepEqual([passed.stderr, passed.status], ['', 0]);

  write({
    'more/late.test.fs': `${head}test('fails late', ():\n    setTimeout(%, 1)\n    assert.equal(1, 2)\n)`,
  });
  const failed = run('test');
  assert.match(failed.stdout, /✖ fails late[^]*late\.test\.fs:5:12/);
  const statuses = [
    ['src'],
    ['--name', 'halves'],
    ['--exclude', 'more'],
    ['src/helper.fs'],
    ['absent'],
  ];
  assert.deepEqual(
    [failed, ...statuses.map((words) => run('test', ...words))].map(({ status }) => status),
    [1, 0, 0, 0, 1, 1],
  );
  assert.deepEqual(leftovers(), []);
});

test('run --watch starts the program again, also after an error', async (t) => {
  const { start, write } = project(t, {
    'main.fs': `import {word} from './lib.fs'
import data from './data.json' with {type: 'json'}
process.once('SIGTERM', (): process.exit(console.log('stopped')))
console.log(word, data.n)
setInterval((): 0, 1000)`,
    'lib.fs': "export word: 'one'",
    'data.json': '{"n": 1}',
  });
  const watcher = start('run', '--watch', 'main.fs');
  for (const [change, wanted] of [
    [{}, /one 1/],
    [
      { 'lib.fs': "include './part.fs' as part\nexport word: part.word" },
      /stopped[^]*cannot include/,
    ],
    [{ 'part.fs': "export word: 'two'" }, /two 1/],
    [{ 'data.json': '{"n": 2}' }, /two 2/],
  ]) {
    write(change);
    await until(() => wanted.test(watcher.text));
  }
  watcher.kill();
  await once(watcher, 'close');
  assert.match(watcher.text, /two 2\nstopped\n$/);
});

test('test --watch finds a new test', async (t) => {
  const testNamed = (name) =>
    `require('node:test')('${name}', (): require('fs').writeFileSync('${name}.txt', ''))`;
  const { at, start, write } = project(t, { 'a.test.fs': testNamed('first') });
  const watcher = start('test', '--watch');
  await until(() => watcher.text.includes('✔ first'));
  // The folder comes in one step: on a busy machine, making a file and filling it are two changes.
  write({ '../staged/b.test.fs': testNamed('second') });
  fs.renameSync(at('../staged'), at('deep'));
  await until(() => watcher.text.includes('✔ second'));
  // The files that tests write are no part of the program.
  assert.equal(watcher.text.match(/restarting/g).length, 1);
});

test('a watch follows replaced folders and links', async (t) => {
  const part = (word) => `export word: '${word}'`;
  const { at, read, start, write } = project(t, {
    'src/main.fs': "include '../link/deep/er/part.fs' as part",
    'one/deep/er/part.fs': part('first'),
    'two/deep/er/part.fs': part('linked elsewhere'),
    'spare/er/part.fs': part('folder replaced'),
  });
  fs.symlinkSync('one', at('link'));
  start('src', '-d', 'dist', '--watch');
  const builds = (word) => until(() => read('dist/main.js').includes(word));
  await builds('first');
  fs.symlinkSync('two', at('new'));
  fs.renameSync(at('new'), at('link'));
  await builds('linked elsewhere');
  fs.renameSync(at('two/deep'), at('old'));
  fs.renameSync(at('spare'), at('two/deep'));
  await builds('folder replaced');
  write({ 'two/deep/er/part.fs': part('edited'), 'src/added.fs': "'added'" });
  await builds('edited');
  await until(() => read('dist/added.js'));
  write({ 'package.json': '{"type": "module"}', 'src/added.fs': 'export added: 1' });
  await until(() => read('dist/added.js').includes('export { added }'));
});

test('no source is overwritten, and no output by the depfile', (t) => {
  const { at, read, run } = project(t, { 'a.fs': '1', 'other.fs': 'kept', 'out.js': 'old' });
  fs.symlinkSync('other.fs', at('link.js'));
  for (const words of [
    ['-o', 'other.fs'],
    ['-o', 'link.js'],
    ['-o', 'out.js', '--depfile', 'other.fs'],
    ['-o', 'out.js', '--depfile', './out.js'],
    ['-o', 'out.js', '--source-map', '--depfile', 'out.js.map'],
  ])
    assert.equal(run('a.fs', ...words).status, 1, words.join(' '));
  assert.deepEqual([read('other.fs'), read('out.js')], ['kept', 'old']);
});

test('an output that is an open file is written to, and not replaced', (t) => {
  const { read, shell } = project(t, { 'a.fs': 'Date()' });
  shell('{ echo before; "$ASYNCIFY" a.fs -o /dev/stdout; echo after; } > log');
  assert.match(read('log'), /^before\n.*\nDate\(\);\nafter\n$/);
  shell(
    'echo before > log; "$ASYNCIFY" a.fs -o /dev/fd/3 3>> log; "$ASYNCIFY" a.fs -o /dev/stderr 2>> log',
  );
  assert.match(read('log'), /^before\n(.*\nDate\(\);\n){2}$/);
});

test('code and map are replaced together or not at all', (t) => {
  const { at, read, run } = project(t, { 'a.fs': '1', 'one.js.map': 'old', 'two.js': 'old' });
  fs.mkdirSync(at('one.js'));
  fs.mkdirSync(at('two.js.map'));
  for (const output of ['one.js', 'two.js'])
    assert.equal(run('a.fs', '--source-map', '-o', output).status, 1);
  assert.deepEqual([read('one.js.map'), read('two.js')], ['old', 'old']);
  assert.equal(fs.readdirSync(at('.')).length, 5);
});

test('a flag before a subcommand is used or refused', (t) => {
  const { run } = project(t, { 'a.fs': 'one + two' });
  assert.equal(run('-e', 'one', 'check', '-e', 'two', 'a.fs').status, 0);
  for (const flags of [['--verify', '-o', 'x.js'], ['--source-map'], ['-d', 'dist']])
    assert.equal(run(...flags, 'check', '-e', 'one:two', 'a.fs').status, 2, flags.join(' '));
  assert.equal(run('--format', 'esm', 'run', 'a.fs').status, 2);
});

test('colour can be forced, unless it is refused', (t) => {
  const { shell } = project(t, { 'a.fs': 'oops' });
  const hasColour = (variables) => shell(`${variables} "$ASYNCIFY" a.fs`).stderr.includes('\x1b[');
  const cases = ['CLICOLOR_FORCE=1 NO_COLOR=', 'CLICOLOR_FORCE=0', 'CLICOLOR_FORCE=1 NO_COLOR=1'];
  assert.deepEqual(cases.map(hasColour), [true, false, false]);
});
