// Stands before the program in its worker, after the embedded engine's format.js. It is a little
// of Node.
import { Buffer } from 'buffer';
import { pageConsole, write } from './console.mjs';
import { fs } from './files.mjs';
import { timers } from './timers.mjs';

/**
 * Gives a reason for what the object lacks, where it is called.
 * @param {string} name
 * @param {Record<string, unknown>} members
 * @param {string[]} probed What the helpers test for, and must not find.
 */
function partial(name, members, probed) {
  /** @param {string} key */
  const lacking = (key) => () => {
    throw new Error(`${name}.${key} needs Node: the playground does not have it`);
  };
  return new Proxy(members, {
    get: (_, key) =>
      key in members || typeof key !== 'string' || probed.includes(key)
        ? Reflect.get(members, key)
        : lacking(key),
  });
}

const PROBED = ['__esModule', 'default', 'then', 'toJSON'];
/** @type {Record<string, unknown>} */
const MODULES = {
  buffer: { Buffer },
  fs: partial('fs', fs, PROBED),
  'fs/promises': partial('fs.promises', fs.promises, PROBED),
};

/** @param {string} name */
function require(name) {
  const known = name.replace(/^node:/, '');
  if (Object.hasOwn(MODULES, known)) return MODULES[known];
  throw new Error(`the module '${name}' needs Node: the playground has only fs and buffer`);
}

/** @param {unknown} error */
function fail(error) {
  const isError = error instanceof Error;
  const text = `Uncaught ${isError ? error : inspectValue(error)}`;
  const thrownAt = Reflect.get(self, '$thrownAt');
  postMessage({
    kind: 'failed',
    text: text.slice(0, 10_000),
    stack: isError && error.stack,
    thrownAt,
  });
  close();
}

const EXIT = Symbol('exit');

const processMembers = {
  argv: ['node', '/main.fs'],
  env: {},
  platform: 'browser',
  exitCode: undefined,
  stdout: { write },
  stderr: { write },
  cwd: () => '/',
  /** @type {(callback: Function, ...values: unknown[]) => void} */
  nextTick: (callback, ...values) => queueMicrotask(() => callback(...values)),
  exit() {
    postMessage({ kind: 'finished' });
    close();
    throw EXIT;
  },
};

Object.assign(console, pageConsole);
Object.assign(globalThis, timers, {
  Buffer,
  require,
  process: partial('process', processMembers, [...PROBED, 'on', 'removeListener']),
  global: globalThis,
  exports: {},
  module: { exports: {} },
  __filename: '/main.fs',
  __dirname: '/',
});
addEventListener('error', (event) => {
  event.preventDefault();
  if (event.error !== EXIT) fail(event.error);
});
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  reportError(event.reason);
});
