// The process that the command runs in.
'use strict';

const Module = require('node:module');
const { Folders, Restarter } = require('./watching.cjs');

const BIN = require.resolve('../bin/asyncify.cjs');

/** @param {Uint8Array} data */
const parsed = (data) => JSON.parse(Buffer.from(data).toString());

/**
 * This process becomes the program, so that signals and the exit status are the program's own.
 * @param {string} file
 * @param {string | null} launcher
 * @param {string[]} words
 */
function becomeProgram(file, launcher, words) {
  process.argv.splice(1, Infinity, file, ...words);
  if (launcher === null) return Module.runMain(file);
  const name = `${BIN}.launcher`;
  /** @type {any} */ (new Module(name))._compile(launcher, name);
}

/**
 * Hands over standard input as it comes, and the pauses that are asked for.
 * @param {(input: Uint8Array | 'pause' | 'end') => 'wait' | 'work' | number} tell
 */
function listen(tell) {
  /** @type {NodeJS.Immediate | undefined} */
  let pause;
  /** @param {Uint8Array | 'pause' | 'end'} input */
  function hear(input) {
    clearImmediate(pause);
    const next = tell(input);
    if (next === 'work') pause = setImmediate(hear, 'pause');
    if (typeof next !== 'number') return;
    process.exitCode = next;
    process.stdin.removeAllListeners().destroy();
  }
  process.stdin.on('data', hear).on('end', () => hear('end'));
}

/** @param {NodeJS.ErrnoException} error A reader that has gone away has what it wanted. */
function ignoreClosedPipe(error) {
  if (error.code !== 'EPIPE') throw error;
}

/**
 * @param {string[]} words Without the program's name.
 * @param {ReturnType<typeof import('./node.cjs')>} system
 */
module.exports = function command(words, { compiler, inward, outward }) {
  const restarter = new Restarter();
  const folders = new Folders((paths) => {
    if (!compiler.changed(paths && paths.map(inward), verbs)) process.exit(1);
  });
  let afterwards = () => {};
  /** @type {InstanceType<typeof import('./helper.cjs').Helper> | undefined} */
  let helper;

  /** @type {import('./core.cjs').Verbs} */
  const verbs = {
    readInput: () => require('node:fs').readFileSync(0),
    print(_, data) {
      if (data.length === 0) return;
      process.stdout.off('error', ignoreClosedPipe).on('error', ignoreClosedPipe);
      // The data is a view of the compiler's memory, and a stream may write it later.
      process.stdout.write(Buffer.from(data));
    },
    say: (_, data) => void process.stderr.write(Buffer.from(data)),
    isInteractive: () => String(require('node:tty').isatty(0)),
    saysToTerminal: () => String(process.stderr.isTTY === true),
    variable: (name) => process.env[name],
    ownCommand: () => JSON.stringify([process.execPath, BIN]),
    runNode(file, data) {
      const { launcher, argumentCount } = parsed(data);
      const own = words.slice(words.length - argumentCount);
      afterwards = () => becomeProgram(outward(file), launcher, own);
    },
    restart(_, data) {
      // These are the words as they came, with the subcommand first and one flag added.
      const original = new Map(words.map((word) => [inward(word), word]));
      restarter.restart([
        BIN,
        ...parsed(data).map((/** @type {string} */ word) => original.get(word) ?? word),
      ]);
    },
    watch: (folder) => folders.watch(outward(folder)),
    startHelper(_, script) {
      const { Helper } = require('./helper.cjs');
      helper = new Helper(Buffer.from(script).toString());
    },
    sendToHelper: (_, line) => helper?.send(Buffer.from(line).toString()),
    receiveFromHelper: (milliseconds) => helper?.receive(Number(milliseconds)),
    stopHelper: () => helper?.stop(),
    listen: () => listen((input) => compiler.heard(input, verbs)),
  };

  const status = compiler.command(['asyncify', ...words.map(inward)], verbs);
  if (status === 0) return afterwards();
  process.exitCode = status;
  folders.close();
};
