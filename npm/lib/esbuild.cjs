'use strict';

module.exports = require('./unplugin.cjs').esbuild;
