// Node's module hooks. They pass the next hook's result straight on, so they serve both
// `module.register`, which is asynchronous, and `registerHooks`, which is not.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { fileURLToPath, pathToFileURL } = require('node:url');
const { pathsOf } = require('./sources.cjs');

const EXTENSIONS = ['.fs', '.fls'];
const HELPERS = {
  cjs: path.join(__dirname, '../helpers.cjs'),
  esm: pathToFileURL(path.join(__dirname, '../helpers.mjs')).href,
};
const IS_WATCHED = !!process.env.WATCH_REPORT_DEPENDENCIES;

/** @type {string | undefined} */
let entry;

/**
 * Code that tells `node --watch` of files. The hooks may run on a thread that cannot do so itself.
 * @param {string[]} files
 */
function watching(files) {
  const message = JSON.stringify({ 'watch:require': files.map((file) => path.resolve(file)) });
  return IS_WATCHED ? `globalThis.process.send?.(${message});` : '';
}

/**
 * The file's code, with its map inside.
 * @param {string} filename
 * @param {'cjs' | 'esm'} format
 */
function compileFile(filename, format) {
  const { compile, CompileError } = require('./index.cjs');
  try {
    const options = { filename, format, sourceMap: true, helpersFrom: HELPERS[format] };
    const { code, map, warnings, files } = compile(fs.readFileSync(filename), options);
    for (const warning of warnings) fs.writeSync(2, `${warning.rendered}\n`);
    const sources = map && pathsOf(map).map((source) => pathToFileURL(source).href);
    const encoded = Buffer.from(JSON.stringify({ ...map, sources })).toString('base64');
    // The first line holds only a comment, so this moves no mapped place.
    const told = code.replace(/^(#!.*\n)?/, (hashBang) => hashBang + watching(files));
    return `${told}//# sourceMappingURL=data:application/json;base64,${encoded}\n`;
  } catch (error) {
    if (!IS_WATCHED || !(error instanceof CompileError)) throw error;
    return `${watching(error.files)}\nthrow new SyntaxError(${JSON.stringify(error.message)});`;
  }
}

/** @type {(specifier: string, context: {parentURL?: string}, next: Function) => any} */
exports.resolve = (specifier, context, next) => {
  if (context.parentURL === undefined) entry ??= specifier;
  return next(specifier, context);
};

/** @type {(url: string, context: {conditions?: Iterable<string>}, next: Function) => any} */
exports.load = (url, context, next) => {
  const file = url.startsWith('file:') ? fileURLToPath(url) : '';
  if (!EXTENSIONS.some((extension) => file.endsWith(extension))) return next(url, context);
  // The entry file and required files are CommonJS, as under `asyncify run`. require.extensions
  // compiles them.
  if (url === entry || file === entry || [...(context.conditions ?? [])].includes('require'))
    return next(url, { ...context, format: 'commonjs' });
  return { format: 'module', source: compileFile(file, 'esm'), shortCircuit: true };
};

exports.EXTENSIONS = EXTENSIONS;
exports.compileFile = compileFile;
