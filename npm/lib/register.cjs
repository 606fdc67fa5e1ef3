// `node --import asyncify-lang/register app.fs`
'use strict';

/** @type {any} `registerHooks` is newer than the types. */
const loader = require('node:module');
const { pathToFileURL } = require('node:url');
const { EXTENSIONS, compileFile, load, resolve } = require('./hooks.cjs');

process.setSourceMapsEnabled(true);
for (const extension of EXTENSIONS) {
  require.extensions[extension] = (/** @type {any} */ module, file) =>
    module._compile(compileFile(file, 'cjs'), file);
}
// Before Node 26, `registerHooks` gives some versions an entry file that is not compiled. From 26
// on, `register` is deprecated.
if (parseInt(process.versions.node) >= 26) loader.registerHooks({ load, resolve });
else loader.register('./hooks.cjs', pathToFileURL(__filename).href);
