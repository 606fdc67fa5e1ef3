// What the loader and the bundler plugins share.
'use strict';

const path = require('node:path');

/**
 * The absolute paths of a map's sources, which the compiler gives as URLs.
 * @param {import('./index.cjs').SourceMap} map
 */
exports.pathsOf = (map) => map.sources.map((source) => path.resolve(decodeURIComponent(source)));
