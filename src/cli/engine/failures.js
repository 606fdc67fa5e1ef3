// Explains an uncaught error, or a top level that never finished, on the source.

/** The exit status that Node gives a top-level `await` that never settles. */
const STILL_WAITING = 13;

/**
 * The source line with a caret, for a frame such as `load (main.fs:3:12)`.
 * @param {string} frame
 */
function codeFrame(frame) {
  const REACH = 80;
  const [, lead = '', line, column] = /^(.*):(\d+):(\d+)\)$/.exec(frame) ?? [];
  const name = [...sourceTexts.keys()].find((known) => lead.endsWith(`(${known}`));
  if (name === undefined) return '';
  const from = Math.max(0, Number(column) - 1 - REACH);
  const text = (sourceTexts.get(name)?.split('\n')[Number(line) - 1] ?? '')
    .slice(from, from + 2 * REACH)
    .replace(/[^\P{Cc}\t]/gu, '�');
  const [margin, before] = [
    ' '.repeat(line.length + 1),
    text.slice(0, Number(column) - 1 - from).replace(/[^\t]/gu, ' '),
  ];
  return `${margin} ╭─[${name}:${line}:${column}]\n ${line} │ ${text}\n${margin} · ${before}^\n`;
}

/**
 * @param {any} error
 * @param {(value: unknown) => string} inspect
 */
const describeFailure = (error, inspect) => `Uncaught ${describeError(error, inspect, new Set())}`;

/**
 * With its other properties, and the errors that it holds.
 * @param {any} error
 * @param {(value: unknown) => string} inspect
 * @param {Set<unknown>} shown
 * @returns {string}
 */
function describeError(error, inspect, shown) {
  const MOST_ERRORS = 20;
  if (typeof error?.stack !== 'string') return `${inspect(error)}\n`;
  if (shown.has(error) || shown.size >= MOST_ERRORS) return `[${error.name}: ${error.message}]\n`;
  shown.add(error);
  const held = [
    ...(Array.isArray(error.errors) ? error.errors : []).map(
      (/** @type {unknown} */ each, /** @type {number} */ index) => [`errors[${index}]`, each],
    ),
    ...('cause' in error ? [['cause', error.cause]] : []),
  ];
  const isShownApart = (/** @type {string} */ key) =>
    ['name', 'message', 'stack', 'cause'].includes(key) ||
    (key === 'errors' && Array.isArray(error.errors));
  const properties = Object.entries(error).filter(([key]) => !isShownApart(key));
  const details = [...properties, ...held].map(
    ([key, value]) => `${key}: ${describeError(value, inspect, shown)}`,
  );
  return describeStack(error) + details.join('').replace(/^(?=.)/gm, '  ');
}

/** @param {any} error */
function describeStack(error) {
  const lines = /** @type {string} */ (error.stack).split('\n');
  const born = nativeFrames.get(error) ?? [];
  // A call that failed before it suspended is in the stack, and was then added again as a wait.
  /** @param {string} line */
  const withoutColumn = (line) => line.replace(/:\d+\)$/, '');
  const unmatched = born.slice(1).map(withoutColumn);
  const frames = lines
    .filter((line) => line.startsWith('    at '))
    .filter((line, index) => {
      const twin = index < born.length ? -1 : unmatched.indexOf(withoutColumn(line));
      if (twin >= 0) unmatched.splice(twin, 1);
      return twin < 0 && !line.includes('(node:');
    });
  const heading = lines
    .filter((line) => !line.startsWith('    at '))
    .join('\n')
    .trim();
  return `${heading}\n${frames.map(codeFrame).find(Boolean) ?? ''}${frames.map((line) => `${line}\n`).join('')}`;
}

/** Compiled for `run`, the top level notes each of its waits in `$waiting`, and clears that at its end. */
function describeStall() {
  const wait = Reflect.get(globalThis, '$waiting');
  return wait
    ? `error: the program is still waiting here, and nothing is left to run that could resume it\n${codeFrame(wait)}`
    : '';
}

Object.defineProperty(globalThis, '$waiting', { value: '', writable: true });
