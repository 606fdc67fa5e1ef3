// Generated from src/options.rs.
export interface Options {
  /** The source's path, for `__file__`, diagnostics and finding includes. It is not read. */
  filename?: string;
  /** Globals of the host, as if every file declared them with `extern`. */
  externs?: string[];
  /** The value of `__debug__`, a whole number. */
  debug?: number;
  /** Where else to look for an `include` whose path does not start with `./` or `../`. */
  includeDirs?: string[];
  /** The module format. It is CommonJS by default. */
  format?: 'cjs' | 'esm' | 'iife';
  /** The extension of the outputs, which the path of each imported source file takes. */
  outExtension?: 'js' | 'cjs' | 'mjs' | '.js' | '.cjs' | '.mjs';
  /** Whether an ES module leaves `require`, `__filename` and `__dirname` to a bundler. */
  bundled?: boolean;
  /** The path from which the output imports its helpers. Without one, it holds them itself. */
  helpersFrom?: string;
  /** Whether to make a source map. */
  sourceMap?: boolean;
  /** Whether an `Error` gains a line in its stack for each wait that it passes up through. */
  asyncStacks?: boolean;
  /** Whether warnings count as errors. */
  denyWarnings?: boolean;
  /** The front end. By default it is S-expressions for a `.lisp` file, and else the dialect. */
  syntax?: 'dialect' | 'sexpr';
  /** The global that holds the exports, dots allowed. It implies the format `iife`. */
  exportPoint?: string;
}
