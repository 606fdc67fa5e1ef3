// The bundler plugins.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { createUnplugin } = require('unplugin');
const { CompileError, compile } = require('./index.cjs');
const { pathsOf } = require('./sources.cjs');

/** @typedef {import('./plugin.cjs').PluginOptions} PluginOptions */

const SOURCES = /\.(fs|fls)(\?|$)/;
/** Vite's ways to import a file as data or as a worker, and other plugins' virtual modules. */
const NOT_OURS = /[?&](raw|url|worker|sharedworker)(&|$)|^\0/;

/**
 * A diagnostic as unplugin takes it, which hands it on in each bundler's own form.
 * @param {import('./index.cjs').Diagnostic} diagnostic
 * @param {string} framework
 */
function message(diagnostic, framework) {
  const { file, line, column, code, message, help, rendered } = diagnostic;
  // webpack shows nothing but the message.
  const text = framework === 'webpack' ? rendered : `${message}${help ? ` (${help})` : ''}`;
  return {
    name: 'CompileError',
    message: text,
    id: file,
    code,
    frame: rendered,
    loc: { file, line, column: column - 1 },
    meta: framework === 'esbuild' ? diagnostic : undefined,
  };
}

/**
 * @param {string} file
 * @returns {string}
 */
function nearestFolder(file) {
  const folder = path.dirname(file);
  return fs.existsSync(folder) || folder === file ? folder : nearestFolder(folder);
}

/**
 * No bundler leaves a relative path for run time, as it may do with the name of a package.
 * @param {string} importer
 */
function wayToHelpers(importer) {
  const way = path.relative(path.dirname(importer), path.join(__dirname, '../helpers.mjs'));
  const isMarked = path.isAbsolute(way) || way.startsWith(`..${path.sep}`);
  return (isMarked ? way : `./${way}`).replaceAll(path.sep, '/');
}

/**
 * Has the bundler watch files, of which some may not exist yet.
 * @param {import('unplugin').UnpluginBuildContext} context
 * @param {string[]} files
 */
function watch(context, files) {
  const native = context.getNativeBuildContext?.();
  const loader = native?.framework === 'webpack' ? native.loaderContext : undefined;
  for (const file of files.map((each) => path.resolve(each))) {
    if (fs.existsSync(file) || native?.framework === 'esbuild') context.addWatchFile(file);
    else if (loader) loader.addMissingDependency(file);
    else context.addWatchFile(nearestFolder(file));
  }
}

/**
 * @param {import('unplugin').UnpluginBuildContext & import('unplugin').UnpluginContext} context
 * @param {string} id
 * @param {import('./index.cjs').Options} options
 * @param {string} framework
 */
function load(context, id, options, framework) {
  // webpack puts a NUL before each `#` or `?` that belongs to the path.
  const filename = id.split(/(?<!\0)\?/)[0].replaceAll('\0', '');
  // These two bundle `require`; the others get Node's.
  const bundled = framework === 'esbuild' || framework === 'webpack';
  try {
    const { code, map, warnings, files } = compile(fs.readFileSync(filename), {
      ...options,
      filename,
      format: 'esm',
      sourceMap: true,
      bundled,
      helpersFrom: wayToHelpers(filename),
    });
    watch(context, files.slice(1));
    warnings.forEach((warning) => context.warn(message(warning, framework)));
    // esbuild alone reads a map's sources as URLs.
    const asUrl = (/** @type {string} */ source) => pathToFileURL(source).href;
    const sources = map && pathsOf(map).map(framework === 'esbuild' ? asUrl : String);
    return { code, map: map && sources && { ...map, sources } };
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    watch(context, error.files.slice(1));
    error.diagnostics
      .filter(({ severity }) => severity === 'error')
      .forEach((each) => context.error(message(each, framework)));
    return { code: '// This file has errors.\n' };
  }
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
        return load(this, id, options, framework);
      },
    },
  }),
);
