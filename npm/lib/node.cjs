// The compiler, with Node's files and streams.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { Compiler } = require('./core.cjs');

/**
 * Replaces a file in one step. As with the native command, it keeps its permissions and its links.
 * @param {string} file
 * @param {Uint8Array} content
 */
function write(file, content) {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return fs.writeFileSync(file, content);
  const target = existing ? fs.realpathSync(file) : file;
  const temporary = path.join(path.dirname(target), `.${process.pid}.${path.basename(target)}`);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx' });
    if (existing) fs.chmodSync(temporary, existing.mode);
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

module.exports = new Compiler(
  new WebAssembly.Module(fs.readFileSync(path.join(__dirname, '../asyncify.wasm'))),
  {
    read: (file) => fs.readFileSync(file),
    identify: (file) => fs.realpathSync.native(file).replaceAll(path.sep, '/'),
    list: (folder) =>
      JSON.stringify(
        fs
          .readdirSync(folder, { withFileTypes: true })
          .map((entry) => [entry.name, entry.isDirectory()]),
      ),
    write,
    readInput: () => fs.readFileSync(0),
    // The data is a view of the compiler's memory, and a stream may write it later.
    print: (_, data) => void process.stdout.write(Buffer.from(data)),
    say: (_, data) => void process.stderr.write(Buffer.from(data)),
    isInteractive: () => String(require('node:tty').isatty(0)),
    wantsColour: () => String(process.stderr.isTTY === true && !process.env.NO_COLOR),
  },
);
