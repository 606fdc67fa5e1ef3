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

/** @param {number} endOfReply The byte that ends each reply. */
function servePrompt(endOfReply) {
  const exports = {};
  const commonJs = {
    require: NodeModule.createRequire(nodePath.resolve('repl')),
    module: { exports },
    exports,
  };
  /** @type {PromptHost} */
  const host = {
    inspect: nodeUtil.inspect,
    print: (text) => void process.stdout.write(text),
    exit: (status) => process.exit(status),
    reply() {
      process.stdin.ref();
      process.stdout.write(Buffer.of(endOfReply));
    },
    execute(script, own) {
      const names = { ...commonJs, ...own };
      const entry = nodeVm.runInThisContext(asFunction(script, names), {
        filename: script.file,
        importModuleDynamically: nodeVm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER,
      });
      Object.defineProperty(globalThis, '$entry', {
        value: () => entry(...Object.values(names)),
        configurable: true,
      });
      try {
        nodeVm.runInThisContext('$entry()', {
          filename: __filename,
          breakOnSigint: true,
          displayErrors: false,
        });
      } catch (error) {
        if (Object(error).code !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw error;
        endRequest(host);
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
      if (request.abandon) return void setImmediate(endRequest, host);
      // While a request runs, only what the program started keeps Node going.
      process.stdin.unref();
      noteEnding(request);
      if (!request.finish) setImmediate(servePromptRequest, request, host);
    });
}
