// Every fixture's code is ES5, and those that need no host print the same on Duktape and MuJS.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { parse } from 'acorn';

const fixtures = path.join(import.meta.dirname, '../fixtures');
const read = (name, extension) => fs.readFileSync(path.join(fixtures, name + extension), 'utf8');
const names = fs
  .readdirSync(fixtures, { recursive: true })
  .filter((name) => name.endsWith('.js'))
  .map((name) => name.slice(0, -3));
function compiled(name) {
  const source = ['.fs', '.lisp']
    .map((extension) => path.join(fixtures, name + extension))
    .find(fs.existsSync);
  return execFileSync(process.env.ASYNCIFY, [path.basename(source)], {
    cwd: path.dirname(source),
    encoding: 'utf8',
    stdio: 'pipe',
  });
}
// What each fixture needs beyond ES5.
const hosts = JSON.parse(read('hosts', '.json'));

// Neither shell has timers, and each has its own idea of `console`.
const withHost = (code) => `
var timers = [], clock = 0;
function setTimeout(run, delay) {
  var at = timers.length, time = clock + (delay || 0);
  while (at > 0 && timers[at - 1].time > time) at--;
  timers.splice(at, 0, { time: time, run: run });
  return timers[at];
}
function clearTimeout(timer) {
  timers = timers.filter(function (other) { return other !== timer; });
}
function setImmediate(run) { setTimeout(run, 0); }
(function (console, process) {
${code}
})({ log: function () { print([].map.call(arguments, String).join(' ')); } }, { nextTick: function (run) { setTimeout(run, -1); } });
for (var timer; (timer = timers.shift());) { clock = Math.max(clock, timer.time); timer.run.call(undefined); }
`;

assert.ok(names.length > 0);
for (const name of names) {
  test(`${name} is ES5`, () => {
    // `import(…)` is the one newer form that is written, and only where the source has it.
    const code = compiled(name).replaceAll(/\bimport\(/g, 'load(');
    assert.equal(parse(code, { ecmaVersion: 5, allowHashBang: true }).type, 'Program');
  });
  for (const engine of name in hosts.node || name in hosts.modern ? [] : ['duk', 'mujs']) {
    test(`${name} runs on ${engine}`, (t) => {
      const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'engine-'));
      t.after(() => fs.rmSync(folder, { recursive: true }));
      fs.writeFileSync(path.join(folder, 'main.js'), withHost(compiled(name)));
      const { error, stdout, stderr } = spawnSync(engine, ['main.js'], {
        cwd: folder,
        encoding: 'utf8',
      });
      assert.ifError(error);
      assert.equal(stdout + stderr, read(name, '.out'));
    });
  }
}
