'use strict';

exports.compile = require('./node.cjs').compile;
exports.CompileError = require('./core.cjs').CompileError;
