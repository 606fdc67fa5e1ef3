// The compiler, which is loaded while the page is already in use.
import { CompileError, Compiler } from '../npm/lib/core.cjs';
import { Analyst, NO_FILES } from './analyst.mjs';

/** @typedef {Awaited<ReturnType<typeof loadCompiler>>} Tools */

export async function loadCompiler() {
  const response = await fetch('asyncify.wasm');
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const compiler = new Compiler(module, NO_FILES);

  /**
   * Gives nothing if the source has errors.
   * @param {string} source
   * @param {import('../npm/lib/index.cjs').Options} [options]
   */
  function compile(source, options) {
    try {
      return compiler.compile(source, { filename: 'main.fs', sourceMap: true, ...options });
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      return undefined;
    }
  }

  return { compile, analyst: new Analyst(module) };
}
