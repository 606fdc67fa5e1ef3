// What other tools make of our output: c8, a debugger, Make, Ninja and a terminal. ASYNCIFY names the compiler.
import { decode } from '@jridgewell/sourcemap-codec';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { project } from './support/project.mjs';

const C8 = path.join(import.meta.dirname, '../node_modules/.bin/c8');
const COVERED = fs.readFileSync(path.join(import.meta.dirname, 'support/covered.fs'), 'utf8');

const WAYS = {
  CommonJS: '"$ASYNCIFY" main.fs -o out.js --source-map && $C8 node out.js',
  'an ES module': '"$ASYNCIFY" main.fs -o out.mjs --source-map=inline && $C8 node out.mjs',
  run: '$C8 --extension .fs "$ASYNCIFY" run main.fs',
};

for (const [way, script] of Object.entries(WAYS)) {
  test(`c8 counts the lines that ran, from ${way}`, (t) => {
    const { read, shell } = project(t, { 'main.fs': COVERED });
    const { stdout, stderr } = shell(`C8='${C8} --reporter lcovonly'; ${script}`);
    assert.equal(stderr, '');
    const counts = new Map(
      [...read('coverage/lcov.info').matchAll(/^DA:(\d+),(\d+)$/gm)].map(([, line, count]) => [
        Number(line),
        Number(count),
      ]),
    );
    const telling = COVERED.split('\n').flatMap((text, index) =>
      text.includes('ran(__line__)') ? [index + 1] : [],
    );
    const seen = new Set(JSON.parse(stdout));
    assert.ok(seen.size > 15 && telling.length - seen.size > 15);
    assert.deepEqual(
      telling.filter((line) => counts.get(line) > 0),
      telling.filter((line) => seen.has(line)),
    );
  });
}

// As debuggers do, each breakpoint goes to the first code for the leftmost mapped place of its line.
test('a breakpoint stops on its own line, before anything of that line has run', (t) => {
  // V8 moves a breakpoint out of a function that nothing mentions.
  const source = `${COVERED}last: branches(ran(__line__), %%)
[last, ran(__line__), neverCalled, neverCalledPlain].join()
`;
  const { at, read, run, shell, write } = project(t, { 'main.fs': source });
  run('main.fs', '-o', 'out.js', '--source-map');
  const segments = decode(JSON.parse(read('out.js.map')).mappings).flatMap((row, lineNumber) =>
    row.map(([columnNumber, , line, column]) => ({
      lineNumber,
      columnNumber,
      line: line + 1,
      column,
    })),
  );
  const breakpoints = source.split('\n').flatMap((text, index) => {
    const own = segments.filter(({ line }) => line === index + 1);
    return text.includes('ran(__line__)') ? own.sort((a, b) => a.column - b.column)[0] : [];
  });
  write({
    'debug.js': `const session = new (require('node:inspector').Session)();
      session.connect();
      session.post('Debugger.enable');
      for (const place of ${JSON.stringify(breakpoints)})
        session.post('Debugger.setBreakpointByUrl', { urlRegex: 'out.js$', ...place });
      session.on('Debugger.paused', ({ params }) =>
        console.log(JSON.stringify(params.callFrames[0].location)));
      require(${JSON.stringify(at('out.js'))});`,
  });
  const stops = shell('node debug.js')
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const ran = stops.pop();
  const lineOf = ({ lineNumber, columnNumber }) =>
    segments.findLast((each) => each.lineNumber === lineNumber && each.columnNumber <= columnNumber)
      .line;
  assert.ok(ran.length > 15);
  assert.deepEqual(stops.map(lineOf), ran);
});

const touchLater = (file) => fs.utimesSync(file, new Date(), new Date(Date.now() + 5000));

for (const sign of [':', ';', '%', '=', ' ', '#', '$']) {
  test(`Make reads a depfile with ${JSON.stringify(sign)} in its paths`, (t) => {
    const part = `a${sign}b/c${sign}d.fs`;
    const { at, shell, write } = project(t, {
      'main.fs': `include './${part}' as part`,
      [part]: '1',
      Makefile: 'out.js: main.fs\n\t"$$ASYNCIFY" main.fs -o $@ --depfile out.d\n-include out.d\n',
    });
    assert.equal(shell('make').stderr, '');
    assert.equal(shell('make -q').status, 0);
    touchLater(at(part));
    assert.equal(shell('make -q').status, 1);
    fs.rmSync(at(part));
    write({ 'main.fs': '1' });
    assert.equal(shell('make').stderr, '');
  });
}

for (const sign of [':', '%', '=', ' ', '#', '$']) {
  test(`Ninja reads a depfile with ${JSON.stringify(sign)} in its paths`, (t) => {
    const part = `a${sign}b/c${sign}d.fs`;
    const { at, shell } = project(t, {
      'main.fs': `include './${part}' as part`,
      [part]: '1',
      'build.ninja': `rule fs
  command = "$$ASYNCIFY" $in -o $out --depfile $out.d
  depfile = $out.d
  deps = gcc
build out.js: fs main.fs
`,
    });
    assert.equal(shell('ninja').status, 0);
    assert.match(shell('ninja').stdout, /no work to do/);
    touchLater(at(part));
    assert.doesNotMatch(shell('ninja').stdout, /no work to do/);
  });
}

test('a terminal gets colour, unless it is dumb or CLICOLOR says no', (t) => {
  const { shell } = project(t, { 'a.fs': 'oops' });
  const hasColour = (variables) =>
    shell(`NO_COLOR= ${variables} script -qc '"$ASYNCIFY" a.fs' /dev/null`).stdout.includes(
      '\x1b[',
    );
  const cases = ['TERM=xterm', 'TERM=dumb', 'TERM=xterm CLICOLOR=0'];
  assert.deepEqual(cases.map(hasColour), [true, false, false]);
});
