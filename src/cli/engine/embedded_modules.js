// CommonJS on the embedded engine, for the source files of the program alone.

/** @type {Map<string, {exports: any}>} */
const modules = new Map();

/**
 * The steps of a path, without `.` and `..`.
 * @param {string} path
 */
function stepsOf(path) {
  /** @type {string[]} */
  const steps = [];
  for (const step of path.split(/[\\/]/)) {
    if (step === '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/**
 * @param {string} name
 * @param {string} folder
 */
function requireSource(name, folder) {
  const wanted = stepsOf(`${folder}/${name}`);
  const script = [...scripts.values()].find((each) => stepsOf(each.file) === wanted);
  if (script) return (modules.get(script.file) ?? loadModule(script, {})).exports;
  throw new Error(
    `the module '${name}' needs Node, and this is the embedded engine: install Node, and put it on the PATH`,
  );
}

/**
 * @param {Script} script
 * @param {Record<string, unknown>} own Further names for its code.
 */
function loadModule(script, own) {
  const module = { exports: {} };
  const { exports } = module;
  // An entry of the REPL has no path.
  const folder = /^(.*)[\\/]/.exec(script.file)?.[1] ?? native.folder;
  modules.set(script.file, module);
  const [main] = modules.values();
  const require = Object.assign((/** @type {string} */ name) => requireSource(name, folder), {
    main,
  });
  const names = { exports, module, require, __filename: script.file, __dirname: folder, ...own };
  native.evaluate(asFunction(script, names), script.file).call(exports, ...Object.values(names));
  return module;
}
