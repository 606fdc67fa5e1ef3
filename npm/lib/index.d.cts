import type { Options } from './options.cjs';

export type { Options };

/** Lines and columns count from 1, and columns in code points. */
export interface Place {
  /** Offsets in the UTF-8 bytes of the file as it is saved. */
  start: number;
  end: number;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Label extends Place {
  /** How many code points of its first line it covers. */
  length: number;
  message: string;
}

export interface Fix {
  /** Whether it surely keeps what was meant. */
  safe: boolean;
  /** In source order. Each replaces its place with `text`. */
  edits: (Place & { text: string })[];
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
  /** The bytes of the primary label. */
  span: { start: number; end: number } | null;
  fixes: Fix[];
  /** The report as the command shows it. */
  rendered: string;
}

export interface SourceMap {
  version: 3;
  sources: string[];
  sourcesContent: string[];
  /** The index of the source that stands for the helpers, if the code has any. */
  ignoreList?: number[];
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
