export interface Options {
  /** The source's path, for `__file__`, diagnostics and finding includes. It is not read. */
  filename?: string;
  /** `cjs` by default. */
  format?: 'cjs' | 'esm' | 'iife';
  /** The dotted global name that holds the exports. It implies `iife`. */
  exportPoint?: string;
  /** In `esm`, leave `require`, `__filename` and `__dirname` to a bundler. */
  bundled?: boolean;
  /** Globals of the host. */
  externs?: string[];
  /** The value of `__debug__`, a whole number. */
  debug?: number;
  /** Where else to look for includes. */
  includeDirs?: string[];
  /** Whether to make `map`. */
  sourceMap?: boolean;
  /** Whether an `Error` gains a line in its stack for each wait that it passes through. */
  asyncStacks?: boolean;
  /** Whether warnings count as errors. */
  denyWarnings?: boolean;
  /** `sexpr` by default for a `.lisp` file. */
  syntax?: 'dialect' | 'sexpr';
}

/** Lines and columns count from 1, and columns and lengths in code points. */
export interface Label {
  line: number;
  column: number;
  length: number;
  message: string;
}

export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  severity: 'error' | 'warning';
  /** Stable, such as `undefined-name`. */
  code: string;
  message: string;
  help: string | null;
  /** The first is the primary one. */
  labels: Label[];
  /** The report as the command shows it. */
  rendered: string;
}

export interface SourceMap {
  version: 3;
  sources: string[];
  sourcesContent: string[];
  names: string[];
  mappings: string;
}

export interface Output {
  code: string;
  /** `null` unless `sourceMap` is set. The code does not name it. */
  map: SourceMap | null;
  warnings: Diagnostic[];
  /** `filename`, then each included file. */
  files: string[];
}

/** Its `message` is the rendered diagnostics. */
export class CompileError extends Error {
  constructor(diagnostics: Diagnostic[], files: string[]);
  diagnostics: Diagnostic[];
  /** The files that were read before the compile gave up. */
  files: string[];
}

/** Compiles a source and all that it includes, or throws a `CompileError`. */
export function compile(source: string | Uint8Array, options?: Options): Output;
