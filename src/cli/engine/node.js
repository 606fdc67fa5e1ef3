// The last part of the launcher on Node: loads source files, and carries out the plan.

/**
 * @typedef {object} Plan
 * @property {Script[]} scripts Compiled beforehand.
 * @property {string[]} compiler The command that compiles any other source file.
 * @property {string} [folder] Where that is to run.
 * @property {string} [main] The program to run.
 * @property {string[]} [tests] Or else the test files,
 * @property {string[]} [testNames]
 * @property {number} [endOfReply] or the byte that ends each reply of the REPL.
 * @property {boolean} [isPreloaded] Node will start the main file itself: see children.js.
 * @property {string | null} [inspector] `port` or `host:port`
 * @property {boolean} [breaks] Before the first line.
 */

/** @type {typeof process.getBuiltinModule} A call of `require` would make this file a module. */
const builtin = module.require.bind(module);
const nodeFs = builtin('node:fs');
const nodePath = builtin('node:path');
const nodeUtil = builtin('node:util');
const nodeVm = builtin('node:vm');
/** @type {any} Its loader is not in the published types. */
const NodeModule = builtin('node:module');

const SOURCE_EXTENSIONS = ['.fs', '.fls'];

/** @param {string} file */
const isSource = (file) =>
  SOURCE_EXTENSIONS.includes(nodePath.extname(file)) || !!scripts.get(nodePath.resolve(file))?.map;

/** @param {string} file */
function scriptOf(file) {
  if (!scripts.has(file)) {
    const [program, ...words] = plan.compiler;
    const options = {
      cwd: plan.folder,
      maxBuffer: Infinity,
      encoding: /** @type {const} */ ('utf8'),
    };
    const compiled = builtin('node:child_process').spawnSync(program, [...words, file], options);
    if (compiled.status !== 0)
      throw compiled.error ?? new SyntaxError(`cannot compile ${file}\n${compiled.stderr}`);
    process.stderr.write(compiled.stderr);
    JSON.parse(compiled.stdout).forEach(register);
  }
  return /** @type {Script} */ (scripts.get(file));
}

/**
 * @param {any} module
 * @param {string} file
 */
function loadSource(module, file) {
  mapStackTraces(__filename);
  module._compile(scriptOf(file).code + nameForDebugger(file), file, 'commonjs');
}

/**
 * Under the source's own name, the code would get the source's breakpoints, by their line numbers.
 * @param {string} file
 */
function nameForDebugger(file) {
  const isDebugged = plan.inspector || process.env.VSCODE_INSPECTOR_OPTIONS;
  return isDebugged ? `\n//# sourceURL=${builtin('node:url').pathToFileURL(file)}.js` : '';
}

/**
 * A program that has its own handler keeps its errors.
 * @param {() => void} afterwards
 */
function reportUncaught(afterwards) {
  process.on('uncaughtException', (error) => {
    Reflect.set(globalThis, '$waiting', null);
    if (process.listenerCount('uncaughtException') > 1) return;
    process.stderr.write(describeFailure(error, nodeUtil.inspect));
    afterwards();
  });
}

function reportStall() {
  const stall = describeStall();
  process.stderr.write(stall);
  if (stall) process.exitCode ||= STILL_WAITING;
}

/** @param {string} file */
function runMain(file) {
  // A thread's error goes to its `Worker`.
  if (builtin('node:worker_threads').isMainThread) reportUncaught(() => process.exit(1));
  process.once('beforeExit', () => process.on('exit', reportStall));
  const main = new NodeModule('.', null);
  const folder = nodePath.dirname(file);
  Object.assign(main, { filename: file, path: folder, paths: NodeModule._nodeModulePaths(folder) });
  process.mainModule = require.cache[file] = main;
  loadSource(main, file);
  main.loaded = true;
}

/** @param {string} address */
function openInspector(address) {
  const [, host, port] = /^(?:\[?(.*?)\]?:)?(\d+)$/.exec(address) ?? [];
  if (!port) {
    process.stderr.write(`error: \`${address}\` is neither a port nor \`host:port\`\n`);
    process.exit(2);
  }
  builtin('node:inspector').open(Number(port), host, plan.breaks);
}

/** @param {string} file */
function startProgram(file) {
  if (plan.inspector) openInspector(plan.inspector);
  if (!isSource(file)) return runJavaScript(file);
  const script = scriptOf(scripts.has(file) ? file : nodeFs.realpathSync(file));
  // The first line holds only a comment, so this moves no mapped place.
  if (plan.breaks) script.code = script.code.replace(/^(#!.*\n)?/, '$1debugger;');
  runMain(script.file);
}

nodeFs.rmSync(__filename, { force: true });
plan.folder ??= process.cwd();
plan.scripts.forEach(register);
// Hidden, so that `require('./name')` finds no source file here that it would miss elsewhere.
for (const extension of SOURCE_EXTENSIONS)
  Object.defineProperty(require.extensions, extension, { value: loadSource, writable: true });
const runJavaScript = NodeModule.runMain;
equipChildren();

if (plan.isPreloaded) {
  process.execArgv.splice(process.execArgv.indexOf(__filename) - 1, 2);
  NodeModule.runMain = (file = process.argv[1]) => startProgram(file);
} else if (plan.main) {
  startProgram((process.argv[1] = plan.main));
} else if (plan.tests) {
  runTests(plan.tests);
} else {
  servePrompt(Number(plan.endOfReply));
}
