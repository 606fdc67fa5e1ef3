#!/usr/bin/env node
'use strict';

const system = require('../lib/node.cjs')(require('node:fs'), require('node:path'));
require('../lib/command.cjs')(process.argv.slice(2), system);
