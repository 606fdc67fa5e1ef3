// The plugins, in real builds.
import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { rollup } from 'rollup';
import * as vite from 'vite';
import webpack from 'webpack';
import { folder, read, require, run, write } from './installed.mjs';

write({
  'main.js':
    "import name, { load } from './app.fs';\nload((error, value) => { console.log(name, value); load.fail(); });",
  'app.fs':
    "include './parts/part.fs' as part\nexport default: 'app'\nexport func load(%%)\n    setTimeout(%, 0)\n    return part.size\nload.fail: part.fail",
  'parts/part.fs': "export size: 42\nexport func fail()\n    throw Error('boom')",
  'wrong.js': "import './wrong.fs';",
  'wrong.fs': "include './parts/wrong.fs' as part",
  'parts/wrong.fs': '\n  consle.log(1)',
  'shaded.js': "import shader from './shaders/glow.fs'; import './app.fs'; console.log(shader);",
  'shaders/glow.fs': 'void main() {}',
});
const at = (name) => path.join(folder, name);
const plugins = (name, options) => [require(`asyncify-lang/${name}`)(options)];

// Each builds out/NAME.cjs with a map, and gives the files that it would watch.
const BUILDS = {
  async esbuild(entry) {
    let watchFiles;
    // esbuild does not tell what it watches, so this listens in on the plugin's answer.
    const [plugin] = plugins('esbuild');
    const onLoad = (build) => (filter, load) =>
      build.onLoad(filter, async (file) => {
        const result = await load(file);
        watchFiles = result?.watchFiles ?? watchFiles;
        return result;
      });
    const listening = {
      ...plugin,
      setup: (build) => plugin.setup({ ...build, onLoad: onLoad(build) }),
    };
    await esbuild.build({
      entryPoints: [at(entry)],
      outfile: at('out/esbuild.cjs'),
      bundle: true,
      sourcemap: true,
      logLevel: 'silent',
      plugins: [listening],
    });
    return watchFiles;
  },
  async rollup(entry) {
    const bundle = await rollup({ input: at(entry), plugins: plugins('rollup') });
    await bundle.write({ file: at('out/rollup.cjs'), format: 'cjs', sourcemap: true });
    return bundle.watchFiles;
  },
  async vite(entry) {
    const build = {
      sourcemap: true,
      minify: false,
      emptyOutDir: false,
      outDir: 'out',
      lib: { entry: at(entry), formats: ['cjs'], fileName: () => 'vite.cjs' },
    };
    await vite.build({
      root: folder,
      configFile: false,
      logLevel: 'silent',
      plugins: plugins('vite'),
      build,
    });
  },
  async webpack(entry) {
    const output = { path: at('out'), filename: 'webpack.cjs' };
    const stats = await promisify(webpack)({
      context: folder,
      entry: at(entry),
      mode: 'none',
      devtool: 'source-map',
      output,
      plugins: plugins('webpack'),
    });
    if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
    return [...stats.compilation.fileDependencies];
  },
};

const wrongPlace = { file: at('parts/wrong.fs'), line: 2, column: 2 };
const place = ({ file, line, column }) => ({ file: path.resolve(file), line, column });
const ERROR_CHECKS = {
  esbuild: (error) => assert.deepEqual(place(error.errors[0].location), wrongPlace),
  rollup: (error) => assert.deepEqual(place(error.loc), wrongPlace),
  vite: (error) => assert.deepEqual(place((error.errors?.[0] ?? error).loc), wrongPlace),
  webpack: (error) => assert.match(error.message, /parts\/wrong\.fs:2:3/),
};

for (const [name, build] of Object.entries(BUILDS)) {
  test(`${name} bundles, maps and watches`, async () => {
    const watched = await build('main.js');
    const { stdout, stderr } = run('node', ['--enable-source-maps', `out/${name}.cjs`]);
    assert.equal(stdout, 'app 42\n');
    assert.match(stderr, /parts\/part\.fs:3:11/);
    // Vite watches only as a server, which has its own test.
    if (name !== 'vite') assert.ok(watched.includes(at('parts/part.fs')));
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
