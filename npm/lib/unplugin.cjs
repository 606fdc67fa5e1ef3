// The bundler plugins.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { createUnplugin } = require('unplugin');
const { CompileError, compile } = require('./index.cjs');

/** @typedef {import('./plugin.cjs').PluginOptions} PluginOptions */

const SOURCES = /\.(fs|fls)(\?|$)/;
/** Vite's ways to import a file as data, and other plugins' virtual modules. */
const NOT_OURS = /[?&](raw|url)\b|^\0/;

/**
 * A diagnostic as unplugin takes it, which hands it on in each bundler's own form.
 * @param {import('./index.cjs').Diagnostic} diagnostic
 * @param {string} framework
 */
function message({ file, line, column, code, message, help, rendered }, framework) {
  // webpack shows nothing but the message.
  const text = framework === 'webpack' ? rendered : `${message}${help ? ` (${help})` : ''}`;
  return {
    name: 'CompileError',
    message: text,
    id: file,
    code,
    frame: rendered,
    loc: { file, line, column: column - 1 },
  };
}

module.exports = createUnplugin(
  (
    /** @type {PluginOptions | undefined} */ { include = SOURCES, exclude = [], ...options } = {},
    { framework },
  ) => ({
    name: 'asyncify',
    enforce: 'pre',
    esbuild: { loader: 'js' },
    // Not `transform`, whose map Rollup and webpack cannot take to included files.
    load: {
      filter: { id: { include, exclude: [exclude, NOT_OURS].flat() } },
      handler(id) {
        const filename = id.split('?')[0];
        /** @param {string[]} files */
        const watch = (files) =>
          files.slice(1).forEach((file) => this.addWatchFile(path.resolve(file)));
        // These two bundle `require`; the others get Node's.
        const bundled = framework === 'esbuild' || framework === 'webpack';
        try {
          const { code, map, warnings, files } = compile(fs.readFileSync(filename), {
            ...options,
            filename,
            format: 'esm',
            sourceMap: true,
            bundled,
          });
          watch(files);
          warnings.forEach((warning) => this.warn(message(warning, framework)));
          return { code, map };
        } catch (error) {
          if (!(error instanceof CompileError)) throw error;
          watch(error.files);
          error.diagnostics
            .filter(({ severity }) => severity === 'error')
            .forEach((each) => this.error(message(each, framework)));
          return { code: '// This file has errors.\n' };
        }
      },
    },
  }),
);
