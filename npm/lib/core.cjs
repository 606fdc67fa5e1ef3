// Calls the WebAssembly compiler, on Node or in a browser. wasm/src/lib.rs is the other side.
'use strict';

/** @typedef {import('./index.cjs').Diagnostic} Diagnostic */
/** @typedef {Record<string, (path: string, data: Uint8Array) => string | Uint8Array | void>} Verbs What the compiler may ask for. */

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

class CompileError extends Error {
  name = 'CompileError';

  /**
   * @param {Diagnostic[]} diagnostics
   * @param {string[]} files
   */
  constructor(diagnostics, files) {
    super(diagnostics.map((diagnostic) => diagnostic.rendered).join('\n'));
    this.diagnostics = diagnostics;
    this.files = files;
    // An uncaught one should read as its message, without all of that again as data.
    Object.defineProperties(this, {
      diagnostics: { enumerable: false },
      files: { enumerable: false },
    });
  }
}

class Compiler {
  /** @type {any} The instance's exports. */
  #wasm;
  /** @type {Verbs} */
  #verbs = {};
  #module;
  #host;

  /**
   * @param {WebAssembly.Module} module
   * @param {Verbs} host
   */
  constructor(module, host) {
    this.#module = module;
    this.#host = host;
  }

  /** @type {typeof import('./index.cjs').compile} */
  compile = (source, options = {}) => {
    if (typeof source !== 'string' && !(source instanceof Uint8Array))
      throw new TypeError('the source must be a string or a Uint8Array');
    /** @type {Record<string, string>} */
    const results = {};
    /** @type {(name: string) => Verbs[string]} */
    const keep = (name) => (_, data) => void (results[name] = decoder.decode(data));
    const settings = encoder.encode(JSON.stringify(options));
    this.#call(
      { code: keep('code'), map: keep('map'), summary: keep('summary') },
      [settings, source],
      () => this.#wasm.compile(settings.length),
    );
    const { misuse, diagnostics, warnings, files } = JSON.parse(results.summary);
    if (misuse) throw new TypeError(misuse);
    if (diagnostics) throw new CompileError(diagnostics, files);
    return { code: results.code, map: JSON.parse(results.map ?? 'null'), warnings, files };
  };

  /**
   * Runs a command line, and gives its exit status.
   * @param {string[]} words
   * @param {Verbs} verbs Those of the process.
   * @returns {number}
   */
  command(words, verbs) {
    return this.#call(verbs, [JSON.stringify(words)], () => this.#wasm.command());
  }

  /**
   * Tells a command that watches what has changed, and gives whether it goes on.
   * @param {string[] | null} paths Without a list, anything may have.
   * @param {Verbs} verbs
   */
  changed(paths, verbs) {
    return this.#call(verbs, [JSON.stringify(paths)], () => !!this.#wasm.changed());
  }

  /**
   * Tells a command that listens of standard input, and gives what it wants next, or its exit status.
   * @param {Uint8Array | 'pause' | 'end'} input
   * @param {Verbs} verbs
   * @returns {'wait' | 'work' | number}
   */
  heard(input, verbs) {
    const bytes = typeof input === 'string' ? [] : [input];
    const next = this.#call(verbs, bytes, () => this.#wasm.heard(input === 'end'));
    if (next >= 0) return next;
    return next === -1 ? 'wait' : 'work';
  }

  /**
   * @template T
   * @param {Verbs} verbs
   * @param {(string | Uint8Array)[]} input
   * @param {() => T} enter
   */
  #call(verbs, input, enter) {
    this.#verbs = { ...this.#host, ...verbs };
    this.#wasm ??= new WebAssembly.Instance(this.#module, {
      host: { request: this.#answer.bind(this) },
    }).exports;
    try {
      this.#send(input);
      return enter();
    } catch (error) {
      // A trap leaves the instance's memory in any state.
      this.#wasm = undefined;
      throw error;
    }
  }

  /** @param {(string | Uint8Array)[]} parts */
  #send(parts) {
    const encoded = parts.map((part) => (typeof part === 'string' ? encoder.encode(part) : part));
    let address = this.#wasm.inbox(encoded.reduce((sum, part) => sum + part.length, 0)) >>> 0;
    for (const part of encoded) {
      new Uint8Array(this.#wasm.memory.buffer).set(part, address);
      address += part.length;
    }
  }

  /** @param {number[]} slices The address and length of a verb, a path and data. */
  #answer(...slices) {
    const [verb, path, data] = [0, 2, 4].map(
      (at) => new Uint8Array(this.#wasm.memory.buffer, slices[at] >>> 0, slices[at + 1]),
    );
    try {
      this.#send([this.#verbs[decoder.decode(verb)](decoder.decode(path), data) ?? '']);
      return true;
    } catch (error) {
      const { code, message } = Object(error);
      this.#send([`${code} ${message}`]);
      return false;
    }
  }
}

module.exports = { CompileError, Compiler };
