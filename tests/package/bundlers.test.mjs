// The plugins, in real builds.
import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import * as esbuild from 'esbuild';
import * as rollup from 'rollup';
import * as vite from 'vite';
import webpack from 'webpack';
import { at, BUNDLERS, plugins } from './bundling.mjs';
import { folder, read, run, until, write } from './installed.mjs';

write({
  'main.js':
    "import name, { load } from './app.fs';\nload((error, value) => { console.log(name, value); load.fail(); });",
  'app.fs':
    "include './parts/part.fs' as part\nexport default: 'app'\nexport func load(%%)\n    setTimeout(%, 0)\n    return part.size\nload.fail: part.fail",
  'parts/part.fs': "export size: 42\nexport func fail()\n    throw Error('boom')",
  'two.js':
    "import { load } from './app.fs'; import { pause } from './other.fs'; load(() => pause(console.log));",
  'other.fs': "export func pause(%%)\n    %\n    return 'paused'",
  'wrong.js': "import './wrong.fs';",
  'wrong.fs': "include './parts/wrong.fs' as part",
  'parts/wrong.fs': '\n  consle.log(1)',
  'shaded.js': "import shader from './shaders/glow.fs'; import './app.fs'; console.log(shader);",
  'shaders/glow.fs': 'void main() {}',
});

const wrongPlace = { file: at('parts/wrong.fs'), line: 2, column: 2 };
const place = ({ file, line, column }) => ({ file: path.resolve(file), line, column });
const ERROR_CHECKS = {
  esbuild({ errors: [{ location }] }) {
    assert.deepEqual(place(location), wrongPlace);
    assert.deepEqual([location.lineText, location.length], ['  consle.log(1)', 6]);
  },
  rollup: (error) => assert.deepEqual(place(error.loc), wrongPlace),
  vite: (error) => assert.deepEqual(place((error.errors?.[0] ?? error).loc), wrongPlace),
  webpack: (error) => assert.match(error.message, /parts\/wrong\.fs:2:3/),
};

for (const [name, build] of Object.entries(BUNDLERS)) {
  test(`${name} has one copy of the helpers`, async () => {
    await build('two.js');
    assert.equal(run('node', [`out/${name}.cjs`]).stdout, 'null paused\n');
    assert.equal(read(`out/${name}.cjs`).split('A falsy value was thrown').length, 2);
  });

  test(`${name} bundles, maps and watches`, async () => {
    const watched = await build('main.js');
    const { stdout, stderr } = run('node', ['--enable-source-maps', `out/${name}.cjs`]);
    assert.equal(stdout, 'app 42\n');
    assert.match(stderr, /parts\/part\.fs:3:11/);
    // Vite watches only as a server, which has its own test.
    if (name !== 'vite') assert.ok(watched.includes(at('parts/part.fs')));
  });

  test(`${name} maps a file of a relative includeDirs, in a folder with a #`, async () => {
    write({
      'odd #1/main.fs': "include 'found.fs' as found\nfound.fail()",
      'searched/found.fs': "export func fail()\n    throw Error('boom')",
      'odd.js': `import './odd ${name === 'webpack' ? '\\0' : ''}#1/main.fs';`,
    });
    process.chdir(folder);
    await build('odd.js', { includeDirs: ['searched'] });
    const { sources } = JSON.parse(read(`out/${name}.cjs.map`));
    const found = sources.find((source) => source.includes('found'));
    assert.match(found, /^(\.\.|webpack:\/\/\/\.)\/searched\/found\.fs$/);
    assert.match(run('node', ['--enable-source-maps', `out/${name}.cjs`]).stderr, /found\.fs:2:11/);
  });

  test(`${name} reports an error in its own form`, () =>
    assert.rejects(build('wrong.js'), (error) => {
      assert.match(error.message, /`consle` is not defined/);
      ERROR_CHECKS[name](error);
      return true;
    }));
}

test("Vite's server compiles again when an included file changes", async (t) => {
  write({
    'live.fs': "include './parts/live.fs' as part\nexport value: part.value",
    'parts/live.fs': "export value: 'before'",
  });
  const server = await vite.createServer({
    root: folder,
    configFile: false,
    logLevel: 'silent',
    plugins: plugins('vite'),
    server: { middlewareMode: true, ws: false },
  });
  t.after(() => server.close());
  const code = async () => (await server.transformRequest('/live.fs')).code;
  assert.match(await code(), /before/);
  for (let tries = 0; tries < 100 && !(await code()).includes('after'); tries++) {
    write({ 'parts/live.fs': "export value: 'after'" });
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  assert.match(await code(), /after/);
});

test('filters leave other .fs files to their own loaders, and require is bundled', async () => {
  write({ 'required.fs': "console.log(require('./data.json').n)", 'data.json': '{"n": 5}' });
  const build = (entry, options) =>
    esbuild.build({
      entryPoints: [at(entry)],
      outfile: at('out/filtered.cjs'),
      bundle: true,
      loader: { '.fs': 'text' },
      plugins: plugins('esbuild', options),
    });
  for (const options of [{ exclude: '**/shaders/**' }, { include: /app\.fs$/ }]) {
    await build('shaded.js', options);
    assert.equal(run('node', ['out/filtered.cjs']).stdout, 'void main() {}\n');
  }
  await build('required.fs');
  assert.match(read('out/filtered.cjs'), /n: 5/);
});

const VITE = { root: folder, configFile: false, logLevel: 'silent' };

// Each starts to watch an entry, calls `built` with whether a build has succeeded, and gives what
// stops it.
const WATCHES = {
  async esbuild(entry, built) {
    const listener = {
      name: 'end',
      setup: (build) => build.onEnd((end) => built(!end.errors.length)),
    };
    const options = { entryPoints: [entry], bundle: true, write: false, logLevel: 'silent' };
    const context = await esbuild.context({
      ...options,
      plugins: [...plugins('esbuild'), listener],
    });
    await context.watch();
    return () => context.dispose();
  },
  rollup(input, built) {
    const watcher = rollup.watch({ input, plugins: plugins('rollup'), watch: { skipWrite: true } });
    watcher.on('event', ({ code }) => /BUNDLE_END|ERROR/.test(code) && built(code !== 'ERROR'));
    return () => watcher.close();
  },
  async vite(entry, built) {
    const build = { watch: {}, write: false, lib: { entry, formats: ['es'], fileName: 'watched' } };
    const watcher = await vite.build({ ...VITE, plugins: plugins('vite'), build });
    watcher.on('event', ({ code }) => /BUNDLE_END|ERROR/.test(code) && built(code !== 'ERROR'));
    return () => watcher.close();
  },
  webpack(entry, built) {
    const options = {
      entry,
      mode: 'none',
      output: { path: at('out') },
      plugins: plugins('webpack'),
    };
    const watcher = webpack(options).watch({}, (_, stats) => built(!stats.hasErrors()));
    return () => new Promise((resolve) => watcher.close(resolve));
  },
};

for (const [name, watch] of Object.entries(WATCHES)) {
  for (const part of ['part.fs', 'new/part.fs']) {
    test(`${name} recovers when the missing include ${part} is made`, async (t) => {
      const place = `mended-${name}-${part.length}`;
      write({ [`${place}/main.fs`]: `include './${part}' as part\nconsole.log(part.n)` });
      let isBuilt;
      t.after(await watch(at(`${place}/main.fs`), (isGood) => void (isBuilt = isGood)));
      await until(() => isBuilt === false);
      await until(
        () => isBuilt,
        () => write({ [`${place}/${part}`]: 'export n: 1' }),
      );
    });
  }
}

test('Vite builds and serves workers', async (t) => {
  write({
    'workers.fs': `import Own from './work.fs?worker'
import Shared from './work.fs?sharedworker'
console.log(Own, Shared)`,
    'work.fs': "setTimeout(%, 1)\nconsole.log('in the worker')",
  });
  const build = { write: false, minify: false, rollupOptions: { input: at('workers.fs') } };
  const { output } = await vite.build({ ...VITE, plugins: plugins('vite'), build });
  const texts = output.map((file) => String(file.code ?? file.source)).join('');
  for (const wanted of [/new Worker/, /new SharedWorker/, /setTimeout\(function/])
    assert.match(texts, wanted);

  const options = { middlewareMode: true, ws: false };
  const server = await vite.createServer({ ...VITE, plugins: plugins('vite'), server: options });
  t.after(() => server.close());
  const code = async (url) => (await server.transformRequest(url)).code;
  assert.match(await code('/work.fs?worker'), /new Worker/);
  assert.match(await code('/work.fs?worker_file&type=module'), /setTimeout\(function/);
});

test("Vite's scan finds the dependencies of a source", async (t) => {
  write({
    'site/index.html': '<script type="module" src="/main.fs"></script>',
    'site/main.fs': "import './shaders/glow.fs'\nimport {n} from './deep.fs'\nconsole.log(n)",
    'site/deep.fs': "import {n as m} from 'scanned'\nexport n: m",
    'site/shaders/glow.fs': 'void main() {}',
    'node_modules/scanned/index.js': 'exports.n = 1;',
  });
  const server = await vite.createServer({
    ...VITE,
    root: at('site'),
    plugins: plugins('vite', { exclude: '**/shaders/**' }),
    server: { middlewareMode: true, ws: false },
  });
  t.after(() => server.close());
  const optimizer = server.environments.client.depsOptimizer;
  await optimizer.scanProcessing;
  assert.deepEqual(
    Object.keys({ ...optimizer.metadata.discovered, ...optimizer.metadata.optimized }),
    ['scanned'],
  );
});
