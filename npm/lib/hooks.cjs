// Node's module hooks. They pass the next hook's result straight on, so they serve both
// `module.register`, which is asynchronous, and `registerHooks`, which is not.
'use strict';

const fs = require('node:fs');
const { fileURLToPath } = require('node:url');

const EXTENSIONS = ['.fs', '.fls'];

/** @type {string | undefined} */
let entry;

/**
 * The file's code, with its map inside.
 * @param {string} filename
 * @param {'cjs' | 'esm'} format
 */
function compileFile(filename, format) {
  const { code, map, warnings } = require('./index.cjs').compile(fs.readFileSync(filename), {
    filename,
    format,
    sourceMap: true,
  });
  for (const warning of warnings) fs.writeSync(2, `${warning.rendered}\n`);
  return `${code}//# sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}\n`;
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
  // The entry file and required files are CommonJS, as under `asyncify run`; require.extensions compiles them.
  if (url === entry || file === entry || [...(context.conditions ?? [])].includes('require'))
    return next(url, { ...context, format: 'commonjs' });
  return { format: 'module', source: compileFile(file, 'esm'), shortCircuit: true };
};

exports.EXTENSIONS = EXTENSIONS;
exports.compileFile = compileFile;
