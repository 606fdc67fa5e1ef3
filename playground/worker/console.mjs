// A console that prints to the page.

/** A program that prints without end must not flood the page. */
let lettersLeft = 200_000;
let writesLeft = 2000;
let margin = '';
/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const startTimes = new Map();

const hasRoom = () => lettersLeft > 0 && writesLeft > 0;

/** @param {unknown} value */
export function write(value) {
  if (!hasRoom()) return true;
  let text = String(value).slice(0, lettersLeft);
  lettersLeft -= text.length;
  writesLeft--;
  if (!hasRoom()) text = `${text.trimEnd()}\n… the rest of the output is not shown\n`;
  postMessage({ kind: 'printed', text });
  return true;
}

/** @param {unknown[]} values */
function log(...values) {
  if (hasRoom()) write(formatLine(values).replace(/^(?=.)/gm, margin));
}

/**
 * @param {any} data
 * @param {string[]} [wanted]
 */
function table(data, wanted) {
  if (Object(data) !== data || !hasRoom()) return log(data);
  const entries =
    data instanceof Map || data instanceof Set ? [...data.entries()] : Object.entries(data);
  const rows = entries.map(([key, row]) => [key, Object(row) === row ? row : { Values: row }]);
  const keys = wanted ?? [...new Set(rows.flatMap(([, row]) => Object.keys(row)))];
  const cells = rows.map(([index, row]) => [
    String(index),
    ...keys.map((key) => (key in row ? inspectValue(row[key]).replace(/\s*\n\s*/g, ' ') : '')),
  ]);
  const lines = [['(index)', ...keys], ...cells];
  const widths = lines[0].map((_, at) =>
    lines.reduce((most, line) => Math.max(most, line[at].length), 0),
  );
  lines.splice(
    1,
    0,
    widths.map((width) => '─'.repeat(width)),
  );
  const padded = lines.map((line) => line.map((cell, at) => cell.padEnd(widths[at])).join('  '));
  log(padded.map((line) => line.trimEnd()).join('\n'));
}

/** @param {unknown[]} values */
function group(...values) {
  if (values.length > 0) log(...values);
  margin += '  ';
}

/** @param {unknown[]} values */
function timeLog(label = 'default', ...values) {
  const start = startTimes.get(label);
  if (start === undefined) log(`No timer is named '${label}'`);
  else log('%s: %sms', label, (performance.now() - start).toFixed(1), ...values);
}

export const pageConsole = {
  log,
  info: log,
  debug: log,
  warn: log,
  error: log,
  dirxml: log,
  table,
  group,
  groupCollapsed: group,
  groupEnd: () => void (margin = margin.slice(2)),
  dir: (/** @type {unknown} */ value) => log(inspectValue(value)),
  trace: (/** @type {unknown[]} */ ...values) => log(`Trace: ${formatLine(values).trimEnd()}`),
  /** @type {(holds: unknown, ...values: unknown[]) => void} */
  assert(holds, ...values) {
    if (!holds) log(`Assertion failed${values.length ? ': ' : ''}${formatLine(values).trimEnd()}`);
  },
  count(label = 'default') {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    log(`${label}: ${counts.get(label)}`);
  },
  countReset: (label = 'default') => void counts.delete(label),
  time: (label = 'default') => void startTimes.set(label, performance.now()),
  timeLog,
  timeEnd(label = 'default') {
    timeLog(label);
    startTimes.delete(label);
  },
};
