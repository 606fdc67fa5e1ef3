// The Vite plugin. Vite builds workers, and scans for dependencies, with plugins of their own.
'use strict';

const plugins = require('./unplugin.cjs');

/** @typedef {import('./plugin.cjs').PluginOptions} PluginOptions */

/** A file that the options leave out has no imports that the scan could read. */
const SKIP_OTHERS = {
  name: 'asyncify-others',
  load: { filter: { id: /\.(fs|fls)$/ }, handler: () => '' },
};

/**
 * @param {PluginOptions | undefined} options
 * @param {boolean} hasRolldown
 */
function scanning(options, hasRolldown) {
  const extensions = ['.fs', '.fls'];
  return hasRolldown
    ? { extensions, rolldownOptions: { plugins: [plugins.rollup(options), SKIP_OTHERS] } }
    : { extensions, esbuildOptions: { plugins: [require('./esbuild.cjs')(options)] } };
}

/** @param {PluginOptions} [options] */
module.exports = (options) => ({
  ...plugins.vite(options),
  /** @this {{meta?: {rolldownVersion?: string}} | undefined} */
  config() {
    return {
      worker: { plugins: () => [plugins.vite(options)] },
      optimizeDeps: scanning(options, !!this?.meta?.rolldownVersion),
    };
  },
});
