#!/usr/bin/env node
'use strict';

// A reader that has gone away has what it wanted.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') throw error;
});
process.exitCode = require('../lib/node.cjs').command(['asyncify', ...process.argv.slice(2)]);
