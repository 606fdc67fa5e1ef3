// The extension's settings, which package.json describes.
'use strict';

const path = require('node:path');
const vscode = require('vscode');

/** @typedef {{command: string, externs: string[], includeDirs: string[], exclude: string[]}} Settings */

/** @returns {Settings} */
const settings = () => /** @type {any} */ (vscode.workspace.getConfiguration('asyncify'));

/** Those that both checking and running need. */
function compilerFlags() {
  const { externs, includeDirs } = settings();
  const root = vscode.workspace.workspaceFolders?.[0].uri.fsPath ?? '';
  return [
    ...externs.map((name) => `--externs=${name}`),
    ...includeDirs.map((folder) => `--include-dir=${path.resolve(root, folder)}`),
  ];
}

module.exports = { compilerFlags, settings };
