// Makes every stack trace speak of the source: its places and function names, and no generated
// helpers.

/**
 * @typedef {object} RunnerMap
 * @property {[name: string, text: string][]} sources
 * @property {string} mappings As in a source map.
 * @property {[source: number, from: number[], to: number[], title: string][]} functions Outermost first.
 */
/**
 * @typedef {object} Script
 * @property {string} file
 * @property {string} code
 * @property {RunnerMap} [map]
 * @property {number[][][]} [segments] The map's, once they are decoded.
 * @property {string} [resumer] The helper that a callback calls to resume its task.
 * @property {string[]} [handOvers] The functions that only hand control on within a source function.
 */

/** @type {Map<string, Script>} By the name that the engine knows them by. */
const scripts = new Map();
/** @type {Map<string, string>} */
const sourceTexts = new Map();
/** @type {WeakMap<object, string[]>} The frames that each error was born with. */
const nativeFrames = new WeakMap();

let isMappingStacks = false;

/** @param {Script} script */
function register(script) {
  scripts.set(script.file, script);
  for (const [name, text] of script.map?.sources ?? [[script.file, script.code]])
    sourceTexts.set(name, text);
}

/**
 * For each generated line its segments: a column, then the source's index, line and column.
 * @param {string} mappings
 */
function decodeMappings(mappings) {
  const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const fields = [0, 0, 0, 0, 0];
  /** @param {string} digits */
  const signed = (digits) => {
    const value = [...digits].reduceRight(
      (sum, digit) => sum * 32 + (DIGITS.indexOf(digit) % 32),
      0,
    );
    return value % 2 ? -(value >>> 1) : value >>> 1;
  };
  return mappings.split(';').map((line) => {
    fields[0] = 0;
    // A number ends at a digit below 32.
    const numbers = line.split(',').map((segment) => segment.match(/[g-z0-9+/]*[A-Za-f]/g) ?? []);
    return numbers
      .filter((digits) => digits.length)
      .map((digits) => digits.map((each, index) => (fields[index] += signed(each))));
  });
}

/**
 * Lines and columns count from 1 here.
 * @param {Script} script
 * @param {number} line
 * @param {number} column
 */
function segmentAt(script, line, column) {
  script.segments ??= decodeMappings(script.map?.mappings ?? '');
  const segments = script.segments[line - 1] ?? [];
  const segment = segments.findLast(([start]) => start < column) ?? segments[0];
  return segment?.length > 1 ? segment : undefined;
}

/**
 * `load (main.fs:3:12)`, or nothing for a place in a helper.
 * @param {Script} script
 * @param {RunnerMap} map
 * @param {NodeJS.CallSite} frame
 */
function sourceFrame(script, map, frame) {
  const segment = segmentAt(script, Number(frame.getLineNumber()), Number(frame.getColumnNumber()));
  if (!segment) return undefined;
  const [, source, line, column] = segment;
  /** @param {number[]} place */
  const isPast = (place) => (line - place[0] || column - place[1]) >= 0;
  const title = map.functions.findLast(
    ([file, from, to]) => file === source && isPast(from) && !isPast(to),
  )?.[3];
  return `${title ?? '<top level>'} (${map.sources[source][0]}:${line + 1}:${column + 1})`;
}

/**
 * @param {NodeJS.CallSite[]} frames
 * @param {string} ownFile
 */
function describeFrames(frames, ownFile) {
  const lines = [];
  let callee = '';
  for (const frame of frames) {
    const [file, name] = [frame.getFileName() ?? '', frame.getFunctionName() ?? ''];
    const script = scripts.get(file);
    // What lies below a resumed wait is whoever called back, not who called.
    if (name === script?.resumer) break;
    const handsOn = script?.handOvers?.includes(callee.replace(/\d+$/, ''));
    if (script?.map) lines.push(handsOn ? undefined : sourceFrame(script, script.map, frame));
    else if (file && file !== ownFile)
      lines.push(
        `${name || '<anonymous>'} (${file}:${frame.getLineNumber()}:${frame.getColumnNumber()})`,
      );
    callee = name;
  }
  return lines.filter((line) => line !== undefined).map((line) => `    at ${line}`);
}

/** @param {string} ownFile What the engine calls this script. */
function mapStackTraces(ownFile) {
  if (isMappingStacks) return;
  isMappingStacks = true;
  Error.stackTraceLimit = 50;
  Error.prepareStackTrace = (error, frames) => {
    const lines = describeFrames(frames, ownFile);
    // QuickJS asks again at each rethrow, and ignores the answer.
    if (!nativeFrames.has(error)) nativeFrames.set(error, lines);
    return [Error.prototype.toString.call(error), ...lines].join('\n');
  };
}
