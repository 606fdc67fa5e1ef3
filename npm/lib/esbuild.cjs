// The esbuild plugin.
'use strict';

const fs = require('node:fs');
const { esbuild } = require('./unplugin.cjs');

/**
 * esbuild shows the line that it is given, and counts its columns in bytes.
 * @param {import('esbuild').PartialMessage} message
 */
function addLine({ location, detail }) {
  if (!location || !detail?.span) return;
  const bytes = fs.readFileSync(detail.file);
  const { start, end } = detail.span;
  const lineStart = bytes.subarray(0, start).lastIndexOf('\n') + 1;
  const [lineText] = bytes.toString('utf8', lineStart).split(/\r?\n/, 1);
  const column = start - lineStart;
  const length = Math.min(end - start, Buffer.byteLength(lineText) - column);
  Object.assign(location, { lineText, column, length });
}

/**
 * @param {import('./plugin.cjs').PluginOptions} [options]
 * @returns {import('esbuild').Plugin}
 */
module.exports = (options) => {
  const { name, setup } = esbuild(options);
  /** @type {(build: import('esbuild').PluginBuild) => typeof build.onLoad} */
  const addingLines = (build) => (filter, load) =>
    build.onLoad(filter, async (file) => {
      const result = await load(file);
      [...(result?.errors ?? []), ...(result?.warnings ?? [])].forEach(addLine);
      return result;
    });
  return { name, setup: (build) => setup({ ...build, onLoad: addingLines(build) }) };
};
