// The compiler, on a file system.
'use strict';

const { CompileError, Compiler } = require('./core.cjs');
const filesOn = require('./files.cjs');

const wasm = require('node:fs').readFileSync(require.resolve('../asyncify.wasm'));
const compiled = new WebAssembly.Module(wasm);

/**
 * @param {typeof import('node:fs')} fs
 * @param {typeof import('node:path')} path
 */
module.exports = function compilerOn(fs, path) {
  const { verbs, inward, outward } = filesOn(fs, path);
  const compiler = new Compiler(compiled, verbs);
  /** @param {any} value The compiler says what is wrong with any other kind. */
  const ifPath = (value) => (typeof value === 'string' ? inward(value) : value);

  /** @type {typeof import('./index.cjs').compile} */
  function compile(source, options = {}) {
    const { filename, includeDirs } = options;
    const folders = Array.isArray(includeDirs) ? includeDirs.map(ifPath) : includeDirs;
    try {
      const own = { filename: ifPath(filename), includeDirs: folders };
      const output = compiler.compile(source, { ...options, ...own });
      return { ...output, files: output.files.map(outward) };
    } catch (error) {
      if (error instanceof CompileError) error.files = error.files.map(outward);
      throw error;
    }
  }

  return { compiler, compile, inward, outward };
};
