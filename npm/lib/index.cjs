'use strict';

exports.compile = require('./node.cjs')(require('node:fs'), require('node:path')).compile;
exports.CompileError = require('./core.cjs').CompileError;
