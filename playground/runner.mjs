// Runs a program in a worker, where it cannot reach the page and can always be stopped.
import { decode } from '@jridgewell/sourcemap-codec';

/** @typedef {import('./editors.mjs').Segments} Segments */
/**
 * @typedef {object} Listener
 * @property {(text: string) => void} printed
 * @property {() => void} finished
 * @property {(text: string, line: number | undefined) => void} failed
 */

const HEAD = `(() => {${WORKER_HOST}})();\n(function () {\n`;
const HEAD_LINES = HEAD.split('\n').length - 1;

/**
 * A thrown value may have no stack, so each `throw` of the source also notes its line. The segments
 * move with the code.
 * @param {string} code
 * @param {Segments} segments
 * @param {string[]} sourceLines
 */
function notingThrows(code, segments, sourceLines) {
  const THROW = 'throw ';
  const lines = code.split('\n').map((line, index) => {
    const own = segments[index]?.find(
      ([start, source, row]) =>
        source === 0 && line.startsWith(THROW, start) && /^\s*throw\b/.test(sourceLines[row]),
    );
    if (!own) return line;
    const end = own[0] + THROW.length;
    const note = `self.$thrownAt = ${own[2] + 1}, `;
    for (const segment of segments[index]) if (segment[0] >= end) segment[0] += note.length;
    return line.slice(0, end) + note + line.slice(end);
  });
  return lines.join('\n');
}

/**
 * The innermost place of the source in a stack: one in the code, or else one that a wait added.
 * @param {string} stack
 * @param {Segments} segments
 */
function lineIn(stack, segments) {
  for (const [, isSource, line, column] of stack.matchAll(/(?:blob:\S+|(main\.fs)):(\d+):(\d+)/g)) {
    if (isSource) return Number(line);
    const row = segments[Number(line) - HEAD_LINES - 1] ?? [];
    const segment = row.findLast(([start]) => start < Number(column)) ?? row[0];
    if (segment?.[1] === 0) return segment[2] + 1;
  }
  return undefined;
}

/**
 * Gives the function that stops it.
 * @param {import('../npm/lib/index.cjs').Output} compiled With a source map.
 * @param {Listener} listener
 */
export function runInWorker({ code, map }, listener) {
  const segments = decode(map?.mappings ?? '');
  const program = notingThrows(code, segments, map?.sourcesContent[0].split('\n') ?? []);
  const script = `${HEAD}${program.replace(/^#!/, '//')}\n})();`;
  // A worker made from a blob keeps the page's security policy, and so reaches no other host.
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(url);
  worker.onmessage = ({ data: { kind, text, stack, thrownAt } }) => {
    if (kind === 'printed') listener.printed(String(text));
    else if (kind === 'finished') listener.finished();
    else listener.failed(String(text), lineIn(String(stack), segments) ?? thrownAt);
  };
  worker.onerror = ({ message }) => listener.failed(message, undefined);
  return () => {
    worker.terminate();
    worker.onmessage = worker.onerror = null;
    URL.revokeObjectURL(url);
  };
}
