// The programs in examples/ do their jobs. ASYNCIFY names the compiler.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { json, text } from 'node:stream/consumers';
import test from 'node:test';

function prepare(t, example, files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'example-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  execFileSync(process.env.ASYNCIFY, [
    path.join(import.meta.dirname, '../examples', example),
    '-o',
    path.join(folder, 'main.js'),
  ]);
  return folder;
}

const run = (cwd, ...args) =>
  spawnSync(process.execPath, ['main.js', ...args], { cwd, encoding: 'utf8' });

test('the server serves its folder and nothing else', async (t) => {
  const cwd = prepare(t, 'static-server.fs', {
    'site/index.html': 'home',
    'site/a b.txt': 'text',
    secret: 'secret',
  });
  fs.symlinkSync('../secret', path.join(cwd, 'site/link'));
  fs.mkdirSync(path.join(cwd, 'site/loop'));
  fs.symlinkSync('.', path.join(cwd, 'site/loop/index.html'));
  execFileSync('mkfifo', [path.join(cwd, 'site/pipe')]);
  const server = spawn(process.execPath, ['main.js', 'site', '0'], { cwd });
  t.after(() => server.kill());
  const port = /:(\d+)\/$/m.exec((await once(server.stdout, 'data'))[0])[1];
  const get = async (target, method) => {
    const options = {
      host: '127.0.0.1',
      port,
      path: target,
      method,
      signal: AbortSignal.timeout(10_000),
    };
    const [response] = await once(http.request(options).end(), 'response');
    return `${response.statusCode} ${await text(response)}`.trim();
  };
  assert.equal(await get('/'), '200 home');
  assert.equal(await get('/a%20b.txt?query'), '200 text');
  assert.equal(await get('/absent'), '404 Not Found');
  assert.equal(await get('/../secret'), '403 Forbidden');
  assert.equal(await get('/../absent'), '403 Forbidden');
  assert.equal(await get('/loop'), '404 Not Found');
  assert.equal(await get('/pipe'), '404 Not Found');
  assert.equal(await get('/' + 'a'.repeat(300)), '404 Not Found');
  assert.equal(await get('/link'), '403 Forbidden');
  assert.equal(await get('/%zz'), '400 Bad Request');
  assert.equal(await get('/%00'), '400 Bad Request');
  assert.equal(await get('/', 'POST'), '405 Method Not Allowed');
});

test('the finder groups equal files, not files of equal size', (t) => {
  const cwd = prepare(t, 'duplicates.fs', {
    'd/a': 'same',
    'd/deep/b': 'same',
    'd/c': 'diff',
    'd/e': 'longer',
  });
  assert.equal(run(cwd, 'd').stdout, 'd/a\nd/deep/b\n\nfiles: 4, groups of duplicates: 1\n');
});

test('the runner runs each needed task once, and stops at a failure', (t) => {
  const tasks = {
    base: { run: 'echo base >> log' },
    left: { needs: ['base'], run: 'echo side >> log' },
    right: { needs: ['base'], run: 'echo side >> log' },
    top: { needs: ['left', 'right'], run: 'echo top >> log' },
    broken: { run: 'exit 3' },
    blocked: { needs: ['broken'], run: 'echo blocked >> log' },
    loop: { needs: ['loop'] },
  };
  const cwd = prepare(t, 'task-runner.fs', { 'tasks.json': JSON.stringify(tasks) });
  assert.equal(run(cwd, 'top').status, 0);
  const { status, stderr } = run(cwd, 'blocked');
  assert.deepEqual([status, stderr], [1, 'task "broken" failed with status 3\n']);
  assert.equal(fs.readFileSync(path.join(cwd, 'log'), 'utf8'), 'base\nside\nside\ntop\n');
  assert.match(run(cwd).stderr, /^name a task: base, left/);
  assert.match(run(cwd, 'loop').stderr, /loop -> loop/);
});

// A service that gives the length of a row's first field, unless `meddle` answers.
async function startCsvJob(t, csv, meddle, ...args) {
  const cwd = prepare(t, 'enrich-csv.fs', { 'in.csv': csv });
  const server = http.createServer(async (request, response) => {
    const [first] = await json(request);
    if (!meddle(first, response)) response.end(String(first.length));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const job = spawn(process.execPath, ['main.js', 'in.csv', 'out.csv', url, ...args], { cwd });
  const ending = Promise.all([text(job.stdout), text(job.stderr), once(job, 'close')]);
  const ended = ending.then(([stdout, stderr, [status]]) => {
    const written = fs.readFileSync(path.join(cwd, 'out.csv'), 'utf8');
    return { stdout, stderr, status, rows: written.split(/(?<=\d")\n/).sort() };
  });
  return { job, ended };
}

test('the CSV job reads quoted fields, and retries', async (t) => {
  let failures = 2;
  const flaky = (first, response) =>
    first === 'plain' && failures-- > 0 && response.writeHead(503).end();
  const { ended } = await startCsvJob(t, 'plain,1\r\n"a,""b""\nc",\n\nlast,é', flaky);
  assert.deepEqual(await ended, {
    stdout: 'rows written: 3\n',
    stderr: '',
    status: 0,
    rows: ['', '"a,""b""\nc","","7"', '"last","é","4"', '"plain","1","5"'],
  });
});

test('the CSV job stops at its deadline, with whole rows', async (t) => {
  const { ended } = await startCsvJob(t, 'a\nstuck\nbb\n', (first) => first === 'stuck', '2');
  assert.deepEqual(await ended, {
    stdout: 'rows written: 2\n',
    stderr: 'stopped: not done within 2000 ms\n',
    status: 1,
    rows: ['', '"a","1"', '"bb","2"'],
  });
});

test('the CSV job asks eight at a time, and stops on Ctrl-C', async (t) => {
  let asked = 0;
  const interruptAtEight = () => ++asked < 8 || job.kill('SIGINT');
  const { job, ended } = await startCsvJob(t, 'row\n'.repeat(100), interruptAtEight);
  const expected = { stdout: 'rows written: 0\n', stderr: 'stopped: interrupted\n', status: 1 };
  assert.deepEqual(await ended, { ...expected, rows: [''] });
  assert.equal(asked, 8);
});
