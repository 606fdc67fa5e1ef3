// The REPL on Node.

/**
 * Ctrl-C can stop a stream in the middle of a write, after which it never writes again. This one has no state to spoil.
 * @param {number} fd
 */
function directOutput(fd) {
  return Object.assign(new (builtin('node:stream').Writable)(), {
    fd,
    write(/** @type {string | Uint8Array} */ chunk, /** @type {unknown[]} */ ...rest) {
      nodeFs.writeFileSync(fd, chunk);
      for (const callback of rest) if (typeof callback === 'function') process.nextTick(callback);
      return true;
    },
  });
}

/**
 * Runs some work, unless Ctrl-C breaks it.
 * @param {() => unknown} work
 */
function runsUnbroken(work) {
  Object.defineProperty(globalThis, '$entry', { value: work, configurable: true });
  try {
    nodeVm.runInThisContext('$entry()', {
      filename: __filename,
      breakOnSigint: true,
      displayErrors: false,
    });
    return true;
  } catch (error) {
    if (Object(error).code !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw error;
    return false;
  }
}

/**
 * Node keeps a Ctrl-C that came just as a script ended, and breaks the next script with it. An idle
 * one takes that, so that the next entry is not lost.
 */
function useUpLateBreak() {
  const IDLE_MILLISECONDS = 200;
  const neverChanged = new Int32Array(new SharedArrayBuffer(4));
  runsUnbroken(() => Atomics.wait(neverChanged, 0, 0, IDLE_MILLISECONDS));
}

/** @param {number} endOfReply The byte that ends each reply. */
function servePrompt(endOfReply) {
  const exports = {};
  const commonJs = {
    require: NodeModule.createRequire(nodePath.resolve('repl')),
    module: { exports },
    exports,
  };
  // A reply waits while this holds, since Ctrl-C could cut it in two.
  let isBreakable = false;
  /** @type {PromptHost} */
  const host = {
    inspect: nodeUtil.inspect,
    print: (text) => void process.stdout.write(text),
    exit: (status) => process.exit(status),
    reply() {
      if (isBreakable) return;
      process.stdin.ref();
      process.stdout.write(Buffer.of(endOfReply));
    },
    execute(script, own) {
      const names = { ...commonJs, ...own };
      const entry = nodeVm.runInThisContext(asFunction(script, names), {
        filename: script.file,
        importModuleDynamically: nodeVm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER,
      });
      isBreakable = true;
      try {
        if (!runsUnbroken(() => entry(...Object.values(names)))) endRequest(host);
      } finally {
        isBreakable = false;
        if (!currentRequest) host.reply();
      }
    },
  };
  process.argv.length = 1;
  mapStackTraces(__filename);
  Object.defineProperties(process, {
    stdout: { value: directOutput(1) },
    stderr: { value: directOutput(2) },
  });
  reportUncaught(() => failRequest(host));
  process.on('exit', (status) => {
    if (isEnding && hasFailed) process.exitCode = status || 1;
  });
  // Ctrl-C breaks a running entry. For a waiting one, the REPL sends `abandon`.
  process.on('SIGINT', () => {});
  process.on('beforeExit', () => {
    if (!currentRequest) return;
    process.stderr.write(NEVER_RESUMES);
    failRequest(host);
  });
  builtin('node:readline')
    .createInterface({ input: process.stdin })
    .on('line', (line) => {
      const request = JSON.parse(line);
      if (request.abandon) {
        setImmediate(endRequest, host);
        setImmediate(useUpLateBreak);
        return;
      }
      // While a request runs, only what the program started keeps Node going.
      process.stdin.unref();
      noteEnding(request);
      if (!request.finish) setImmediate(servePromptRequest, request, host);
    });
}
