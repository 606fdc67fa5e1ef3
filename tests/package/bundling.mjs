// Real builds with each plugin.
import path from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { rollup } from 'rollup';
import * as vite from 'vite';
import webpack from 'webpack';
import { folder, require } from './installed.mjs';

const EXTERNAL = [/^node:/, 'pg'];

export const at = (name) => path.join(folder, name);
export const plugins = (name, options) => [require(`asyncify-lang/${name}`)(options)];

// Each builds out/NAME.cjs with a map, and gives the files that it would watch.
export const BUNDLERS = {
  async esbuild(entry, options) {
    let watchFiles;
    // esbuild does not tell what it watches, so this listens in on the plugin's answer.
    const [plugin] = plugins('esbuild', options);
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
      platform: 'node',
      external: ['pg'],
      sourcemap: true,
      logLevel: 'silent',
      plugins: [listening],
    });
    return watchFiles;
  },
  async rollup(entry, options) {
    const bundle = await rollup({
      input: at(entry),
      external: EXTERNAL,
      plugins: plugins('rollup', options),
    });
    await bundle.write({ file: at('out/rollup.cjs'), format: 'cjs', sourcemap: true });
    return bundle.watchFiles;
  },
  async vite(entry, options) {
    const build = {
      sourcemap: true,
      minify: false,
      emptyOutDir: false,
      outDir: 'out',
      rollupOptions: { external: EXTERNAL },
      lib: { entry: at(entry), formats: ['cjs'], fileName: () => 'vite.cjs' },
    };
    await vite.build({
      root: folder,
      configFile: false,
      logLevel: 'silent',
      plugins: plugins('vite', options),
      build,
    });
  },
  async webpack(entry, options) {
    const output = { path: at('out'), filename: 'webpack.cjs' };
    const stats = await promisify(webpack)({
      context: folder,
      entry: `./${entry}`.replace('#', '\0#'),
      mode: 'none',
      target: 'node',
      externals: { pg: 'commonjs pg' },
      devtool: 'source-map',
      output,
      plugins: plugins('webpack', options),
    });
    if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
    return [...stats.compilation.fileDependencies];
  },
};
