// The compiler's own language server, in this page. It has one file, and answers at once.
import { Compiler } from '../npm/lib/core.cjs';

/** @typedef {import('@codemirror/state').Text} Text */
/** @typedef {{line: number, character: number}} Position */
/** @typedef {{start: Position, end: Position}} Range */
/** @typedef {{range: Range, newText: string}} Edit */

const URI = 'file:///main.fs';
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @returns {never} */
function refuse() {
  throw new Error('the playground has only this one file');
}

/** What the compiler finds when it asks for other files. */
export const NO_FILES = { identify: refuse, read: refuse, list: refuse, linkTarget: refuse };

/**
 * @param {Text} text
 * @param {number} offset
 * @returns {Position}
 */
export function positionOf(text, offset) {
  const { number, from } = text.lineAt(offset);
  return { line: number - 1, character: offset - from };
}

/**
 * @param {Text} text
 * @param {Range} range
 */
export function spanOf(text, { start, end }) {
  /** @param {Position} position */
  const offset = ({ line, character }) =>
    line < text.lines ? Math.min(text.line(line + 1).from + character, text.length) : text.length;
  return { from: offset(start), to: offset(end) };
}

/**
 * @param {Text} text
 * @param {Edit[]} edits
 */
export const changesOf = (text, edits) =>
  edits.map(({ range, newText }) => ({ ...spanOf(text, range), insert: newText }));

export class Analyst {
  #compiler;
  /** @type {any[]} */
  #received = [];
  /** @type {Text | undefined} */
  #text;
  /** @type {any[]} */
  #diagnostics = [];

  /** @type {import('../npm/lib/core.cjs').Verbs} */
  #verbs = {
    print: (_, data) => {
      // JSON holds no carriage return, so each of those is in a header.
      const bodies = decoder.decode(data).split(/Content-Length: \d+\r\n\r\n/);
      this.#received.push(...bodies.slice(1).map((body) => JSON.parse(body)));
    },
    listen() {},
  };

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#compiler = new Compiler(module, NO_FILES);
    this.#compiler.command(['asyncify', 'lsp', '--no-types'], this.#verbs);
    const textDocument = { completion: { completionItem: { snippetSupport: true } } };
    const { capabilities } = this.#request('initialize', { capabilities: { textDocument } });
    /** @type {string[]} */
    this.tokenTypes = capabilities.semanticTokensProvider.legend.tokenTypes;
  }

  /** @param {object} message */
  #send(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    const framed = `Content-Length: ${encoder.encode(body).length}\r\n\r\n${body}`;
    let next = this.#compiler.heard(encoder.encode(framed), this.#verbs);
    while (next === 'work') next = this.#compiler.heard('pause', this.#verbs);
    const received = this.#received.splice(0);
    const published = received.findLast(({ params }) => params?.uri === URI);
    this.#diagnostics = published?.params.diagnostics ?? this.#diagnostics;
    return received;
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  #request(method, params) {
    return this.#send({ id: 1, method, params }).find(({ id }) => id === 1)?.result;
  }

  /** @param {Text} text */
  #show(text) {
    if (text === this.#text) return;
    this.#text = text;
    const textDocument = { uri: URI, text: text.toString().toWellFormed() };
    this.#send({ method: 'textDocument/didOpen', params: { textDocument } });
  }

  /**
   * Gives nothing if the server refuses.
   * @param {string} method Without `textDocument/`.
   * @param {Text} text
   * @param {object} [params]
   */
  ask(method, text, params) {
    this.#show(text);
    return this.#request(`textDocument/${method}`, { textDocument: { uri: URI }, ...params });
  }

  /** @param {Text} text */
  diagnostics(text) {
    this.#show(text);
    return this.#diagnostics;
  }

  /**
   * @param {Text} text
   * @param {{range: Range, message: string}} diagnostic
   * @returns {{title: string, edits: Edit[]}[]}
   */
  fixes(text, { range, message }) {
    /** @type {any[]} */
    const actions = this.ask('codeAction', text, { range, context: {} }) ?? [];
    /** @param {any} own */
    const isSame = (own) =>
      own.message === message && own.range.start.character === range.start.character;
    return actions
      .filter(({ diagnostics }) => diagnostics.some(isSame))
      .map(({ title, edit }) => ({ title, edits: edit.changes[URI] }));
  }
}
