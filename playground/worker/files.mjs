// A small `fs`, in memory. Each run starts with the same files.
import { Buffer } from 'buffer';
import { timers } from './timers.mjs';

/** @typedef {BufferEncoding | {encoding?: BufferEncoding, recursive?: boolean} | undefined} Options */

/** @type {Map<string, Buffer | null>} A folder has no content. */
const entries = new Map([
  ['/', null],
  ['/etc', null],
  [
    '/etc/passwd',
    Buffer.from('root:x:0:0:root:/root:/bin/sh\nguest:x:1000:1000::/home/guest:/bin/sh\n'),
  ],
  ['/notes', null],
  ['/notes/monday.txt', Buffer.from('Buy tea.\n')],
  ['/notes/tuesday.txt', Buffer.from('Water the plants.\nCall the plumber.\n')],
  ['/notes/wednesday.txt', Buffer.from('Rest.\n')],
]);

const CAUSES = {
  ENOENT: 'no such file or directory',
  EISDIR: 'illegal operation on a directory',
  ENOTDIR: 'not a directory',
  EEXIST: 'file already exists',
};

/**
 * @param {keyof CAUSES} code
 * @param {string} path
 */
const failure = (code, path) =>
  Object.assign(new Error(`${code}: ${CAUSES[code]}, '${path}'`), { code, path });

/** @param {string} path */
function absolute(path) {
  /** @type {string[]} */
  const steps = [];
  for (const step of String(path).split('/')) {
    if (step === '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return `/${steps.join('/')}`;
}

/** @param {string} path */
const parentOf = (path) => absolute(`${path}/..`);

/** @param {string} path */
function entryAt(path) {
  const entry = entries.get(absolute(path));
  if (entry === undefined) throw failure('ENOENT', path);
  return entry;
}

/** @param {string} path */
function contentOf(path) {
  const content = entryAt(path);
  if (content === null) throw failure('EISDIR', path);
  return content;
}

/**
 * @param {string} path
 * @param {Buffer | null} entry
 */
function put(path, entry) {
  const parent = entries.get(parentOf(path));
  if (parent !== null) throw failure(parent ? 'ENOTDIR' : 'ENOENT', path);
  if (entries.get(absolute(path)) === null) throw failure('EISDIR', path);
  entries.set(absolute(path), entry);
}

/** @param {Options} options */
const encodingOf = (options) => (typeof options === 'string' ? options : options?.encoding);

/** @type {(path: string) => boolean} */
const exists = (path) => entries.has(absolute(path));

/** @type {Record<string, (path: string, ...others: any[]) => any>} */
const operations = {
  readFile(path, options) {
    const encoding = encodingOf(options);
    return encoding ? contentOf(path).toString(encoding) : Buffer.from(contentOf(path));
  },
  writeFile: (path, data, options) => put(path, Buffer.from(data, encodingOf(options))),
  appendFile(path, data, options) {
    const earlier = exists(path) ? [contentOf(path)] : [];
    put(path, Buffer.concat([...earlier, Buffer.from(data, encodingOf(options))]));
  },
  readdir(path, options) {
    if (entryAt(path) !== null) throw failure('ENOTDIR', path);
    const isInside = (/** @type {string} */ each) =>
      each !== '/' && parentOf(each) === absolute(path);
    const names = [...entries.keys()].filter(isInside).map((each) => each.replace(/.*\//s, ''));
    const described = (/** @type {string} */ name) => ({
      name,
      ...operations.stat(`${path}/${name}`),
    });
    return options?.withFileTypes ? names.sort().map(described) : names.sort();
  },
  stat(path) {
    const entry = entryAt(path);
    return {
      size: entry?.length ?? 0,
      isFile: () => entry !== null,
      isDirectory: () => entry === null,
    };
  },
  access: (path) => void entryAt(path),
  mkdir(path, options) {
    if (options?.recursive && entries.get(absolute(path)) === null) return;
    if (exists(path)) throw failure('EEXIST', path);
    if (options?.recursive) operations.mkdir(parentOf(path), options);
    put(path, null);
  },
  unlink(path) {
    contentOf(path);
    entries.delete(absolute(path));
  },
};

/**
 * @param {(path: string, ...others: any[]) => any} operation
 * @returns {(path: string, ...others: any[]) => void}
 */
const withCallback =
  (operation) =>
  (path, ...others) => {
    const callback = others.pop();
    if (typeof callback !== 'function')
      throw new TypeError('the last argument must be a callback, such as %%');
    timers.setImmediate(() => {
      let result;
      try {
        result = operation(path, ...others);
      } catch (error) {
        return callback(error);
      }
      callback(null, result);
    });
  };

/** @type {Record<string, any>} */
export const fs = {
  promises: {},
  existsSync: exists,
  /**
   * Only for `for await` and `|&`.
   * @param {string} path
   * @param {Options} options
   */
  async *createReadStream(path, options) {
    yield await fs.promises.readFile(path, options);
  },
};

for (const [name, operation] of Object.entries(operations)) {
  fs[`${name}Sync`] = operation;
  fs[name] = withCallback(operation);
  fs.promises[name] = (/** @type {unknown[]} */ ...values) =>
    new Promise((resolve, reject) =>
      fs[name](...values, (/** @type {unknown} */ error, /** @type {unknown} */ result) =>
        error ? reject(error) : resolve(result),
      ),
    );
}
