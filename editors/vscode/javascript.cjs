// A read-only document with the JavaScript of a source file, which follows the typing.
'use strict';

const vscode = require('vscode');

const SCHEME = 'asyncify-javascript';
/** How many milliseconds the typing must pause. */
const PAUSE = 150;

class JavaScriptView {
  /** @type {vscode.EventEmitter<vscode.Uri>} */
  #changes = new vscode.EventEmitter();
  onDidChange = this.#changes.event;
  /** @type {Map<string, string>} The last code of each document that compiled. */
  #lastCode = new Map();
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #compile;
  #registrations;

  /** @param {(source: vscode.Uri) => Promise<string>} compile */
  constructor(compile) {
    this.#compile = compile;
    this.#registrations = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.languageId === 'asyncify') this.#refreshSoon();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.#lastCode.delete(uri.toString())),
    );
  }

  /** @param {vscode.Uri} source */
  async show(source) {
    const path = `${source.path.replace(/\.fl?s$/, '')}.js`;
    const uri = vscode.Uri.from({ scheme: SCHEME, path, query: source.toString() });
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false };
    await vscode.window.showTextDocument(uri, beside);
  }

  /**
   * Half-typed code keeps the last output, so that the view does not jump at each letter.
   * @param {vscode.Uri} uri
   */
  async provideTextDocumentContent(uri) {
    try {
      const code = await this.#compile(vscode.Uri.parse(uri.query));
      this.#lastCode.set(uri.toString(), code);
      return code;
    } catch (error) {
      const [first] = String(Object(error).message).split(/[\n\u2028\u2029]/);
      const last = this.#lastCode.get(uri.toString()) ?? '\n';
      return last.replace(/^.*/, () => `// Out of date: ${first}`);
    }
  }

  /** Any file may be one that a shown one includes. */
  #refreshSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      for (const { uri } of vscode.workspace.textDocuments)
        if (uri.scheme === SCHEME) this.#changes.fire(uri);
    }, PAUSE);
  }

  dispose() {
    clearTimeout(this.#timer);
    this.#registrations.dispose();
  }
}

module.exports = { JavaScriptView };
