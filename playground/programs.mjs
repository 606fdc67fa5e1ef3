// The programs in the menu. Each keeps its own edits in the browser, so opening one loses none.

/** @typedef {{key: string, title: string, original: string}} Program */

const PREFIX = 'asyncify.1.';
const LINK = 'link:';
const CURRENT = 'current';

/** @type {Map<string, string | null>} What this visit has changed. A browser may refuse to keep it. */
const changed = new Map();

/**
 * @template T
 * @param {(storage: Storage) => T} use
 */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} key */
const read = (key) =>
  changed.has(key) ? changed.get(key) : stored((storage) => storage.getItem(PREFIX + key));

/**
 * Gives whether it will outlast the page.
 * @param {string} key
 * @param {string | null} text
 */
function write(key, text) {
  changed.set(key, text);
  return !!stored((storage) => {
    if (text === null) storage.removeItem(PREFIX + key);
    else storage.setItem(PREFIX + key, text);
    return true;
  });
}

/** @type {Program[]} */
export const TOUR = Object.entries(EXAMPLES).map(([title, original], index) => ({
  key: `example:${title}`,
  title: `${index + 1}. ${title}`,
  original,
}));

/** @type {Program} */
export const OWN = { key: 'own', title: 'Your own program', original: '' };

/**
 * Each visit of a link is a program of its own, so that it replaces no earlier edits.
 * @param {string} code
 * @returns {Program}
 */
export const linked = (code, key = `${LINK}${Date.now()}:${code}`) => ({
  key,
  title: `From a link: ${code.trim().split('\n')[0].slice(0, 30)}`,
  original: code,
});

/** All that the menu offers. A link stays there once it has been edited. */
export function allPrograms() {
  const kept = stored((storage) => Object.keys(storage)) ?? [];
  const keys = new Set([...kept.map((key) => key.replace(PREFIX, '')), ...changed.keys()]);
  const links = [...keys].filter((key) => key.startsWith(LINK) && typeof read(key) === 'string');
  return [...TOUR, OWN, ...links.sort().map((key) => linked(key.replace(/^link:\d+:/, ''), key))];
}

/** @param {Program} program */
export const textOf = ({ key, original }) => read(key) ?? original;

/**
 * Gives whether it will outlast the page.
 * @param {Program} program
 * @param {string} text
 */
export function keep({ key, original }, text) {
  write(CURRENT, key);
  return write(key, text === original ? null : text);
}

export const lastOpened = () => allPrograms().find(({ key }) => key === read(CURRENT)) ?? TOUR[0];
