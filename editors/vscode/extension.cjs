// Starts the language server, and registers the view of the JavaScript and the debugger.
'use strict';

const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');
const { debugOnNode } = require('./debugging.cjs');
const { JavaScriptView } = require('./javascript.cjs');
const { compilerFlags, settings } = require('./settings.cjs');

/** @type {LanguageClient | undefined} */
let client;

/** @param {string} builtIn The path of the npm package's command. */
function serverCommand(builtIn) {
  const excluded = settings().exclude.map((glob) => `--exclude=${glob}`);
  const args = ['lsp', ...compilerFlags(), ...excluded];
  // The project's TypeScript is code of the workspace.
  if (!vscode.workspace.isTrusted) args.push('--no-types');
  const { command } = settings();
  if (command) return { command, args };
  // The editor's own Node serves, so none need be installed.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  return { command: process.execPath, args: [builtIn, ...args], options: { env } };
}

/** @param {string} builtIn */
async function restart(builtIn) {
  await deactivate();
  client = new LanguageClient('asyncify', serverCommand(builtIn), {
    documentSelector: ['file', 'untitled'].map((scheme) => ({ language: 'asyncify', scheme })),
    initializationOptions: { hasGrammar: true },
  });
  // The client has told the user of a failure, and a better setting starts it again.
  await client.start().catch(() => {});
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const builtIn = context.asAbsolutePath('server/bin/asyncify.cjs');
  let started = restart(builtIn);
  const startAgain = () => (started = started.then(() => restart(builtIn)));
  const view = new JavaScriptView(async (source) => {
    await started;
    const textDocument = { uri: source.toString() };
    const answer = await client?.sendRequest('asyncify/javascript', { textDocument });
    return /** @type {{code: string}} */ (answer).code;
  });
  context.subscriptions.push(
    view,
    vscode.commands.registerTextEditorCommand('asyncify.showJavaScript', ({ document }) =>
      view.show(document.uri),
    ),
    vscode.commands.registerCommand('asyncify.restart', startAgain),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('asyncify')) startAgain();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(startAgain),
    vscode.debug.registerDebugConfigurationProvider('asyncify', debugOnNode(builtIn)),
  );
}

async function deactivate() {
  if (client?.isRunning()) await client.dispose();
}

module.exports = { activate, deactivate };
