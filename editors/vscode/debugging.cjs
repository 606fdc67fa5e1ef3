// Turns a launch configuration into one of the editor's own Node debugger, for `asyncify run`.
'use strict';

const path = require('node:path');
const { compilerFlags } = require('./settings.cjs');

/**
 * @param {string} builtIn The path of the npm package's command.
 * @returns {import('vscode').DebugConfigurationProvider}
 */
function debugOnNode(builtIn) {
  return {
    // F5 without a launch.json gives an empty configuration.
    resolveDebugConfiguration(folder, { program = '${file}', args = [], ...given }) {
      const compiled = ['**/*.fs.js', '**/*.fls.js'];
      return {
        cwd: folder?.uri.fsPath ?? '${fileDirname}',
        skipFiles: [
          '<node_internals>/**',
          '**/asyncify-helpers*',
          `${path.join(builtIn, '../..')}/**`,
        ],
        // A file is compiled as it is loaded, so its breakpoints can only be placed then.
        pauseForSourceMap: true,
        runtimeSourcemapPausePatterns: compiled,
        resolveSourceMapLocations: null,
        outFiles: [],
        // The helpers have no source to show.
        smartStep: true,
        ...given,
        name: given.name ?? 'Run this file',
        type: 'node',
        request: 'launch',
        program: builtIn,
        args: ['run', ...compilerFlags(), program, ...args],
      };
    },
  };
}

module.exports = { debugOnNode };
