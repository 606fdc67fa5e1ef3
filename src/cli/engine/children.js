// Lets the processes and threads that a program starts load source files too. Each preloads a copy
// of the launcher, which deletes itself as this one has.

function saveLauncher() {
  const name = `asyncify-${builtin('node:crypto').randomUUID()}.cjs`;
  const file = nodePath.join(nodeFs.realpathSync(builtin('node:os').tmpdir()), name);
  // Only a test is debugged in its own process.
  const debugging = plan.tests && !plan.isPreloaded ? {} : { inspector: null, breaks: false };
  const handedOn = JSON.stringify({ ...plan, ...debugging, isPreloaded: true });
  nodeFs.writeFileSync(file, `(${launcher})(${handedOn});`, { flag: 'wx', mode: 0o600 });
  return { flags: ['--require', file], discard: () => nodeFs.rmSync(file, { force: true }) };
}

function equipChildren() {
  equipProcesses();
  equipThreads();
  NodeModule.syncBuiltinESMExports();
}

/** `fork`, `cluster.fork`, `spawn` and the test runner all come through one method. */
function equipProcesses() {
  /** @type {any} That method is not in the published types. */
  const prototype = builtin('node:child_process').ChildProcess.prototype;
  const { spawn } = prototype;
  /** @param {{file: string, args: string[], stdio: unknown}} options */
  prototype.spawn = function (options) {
    const [name, ...words] = options.args ?? [];
    const isFork = Array.isArray(options.stdio) && options.stdio.includes('ipc');
    const isForSources = options.file === process.execPath && (isFork || words.some(isSource));
    if (!isForSources) return spawn.call(this, options);
    const { flags, discard } = saveLauncher();
    this.once('close', discard);
    return spawn.call(this, { ...options, args: [name, ...flags, ...words] });
  };
}

function equipThreads() {
  const threads = builtin('node:worker_threads');
  /** @type {Set<() => void>} The process may end before a thread has loaded its copy. */
  const discards = new Set();
  process.on('exit', () => discards.forEach((discard) => discard()));
  threads.Worker = class Worker extends threads.Worker {
    /**
     * @param {string | URL} file
     * @param {import('node:worker_threads').WorkerOptions} [options]
     */
    constructor(file, options) {
      const { flags, discard } = saveLauncher();
      try {
        super(file, { ...options, execArgv: [...flags, ...(options?.execArgv ?? [])] });
      } catch (error) {
        discard();
        throw error;
      }
      discards.add(discard);
      this.once('exit', discard).once('exit', () => discards.delete(discard));
    }
  };
}
