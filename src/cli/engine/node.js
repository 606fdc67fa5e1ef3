// The main script on Node: runs one program, or serves the REPL.

const nodeFs = require('node:fs');
const nodePath = require('node:path');
const nodeUtil = require('node:util');
const nodeVm = require('node:vm');
/** @type {any} Its loader is not in the published types. */
const NodeModule = require('node:module');

nodeFs.rmSync(__filename, { force: true });
mapStackTraces(__filename);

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

/** @param {Script} script */
function runMain(script) {
  register(script);
  reportUncaught(() => process.exit(1));
  process.once('beforeExit', () =>
    process.on('exit', () => {
      const stall = describeStall();
      process.stderr.write(stall);
      if (stall) process.exitCode ||= STILL_WAITING;
    }),
  );
  const main = new NodeModule('.', null);
  Object.assign(main, {
    filename: script.file,
    path: nodePath.dirname(script.file),
    paths: NodeModule._nodeModulePaths(nodePath.dirname(script.file)),
  });
  process.argv[1] = script.file;
  process.mainModule = require.cache[script.file] = main;
  main._compile(script.code, script.file, 'commonjs');
  main.loaded = true;
}

/**
 * Ctrl-C can stop a stream in the middle of a write, after which it never writes again. This one has no state to spoil.
 * @param {number} fd
 */
function directOutput(fd) {
  return Object.assign(new (require('node:stream').Writable)(), {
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
  Object.defineProperties(process, {
    stdout: { value: directOutput(1) },
    stderr: { value: directOutput(2) },
  });
  reportUncaught(() => endRequest(host));
  // Ctrl-C breaks a running entry. For a waiting one, the REPL sends `abandon`.
  process.on('SIGINT', () => {});
  process.on('beforeExit', () => {
    if (currentRequest) process.stderr.write(NEVER_RESUMES);
    endRequest(host);
  });
  require('node:readline')
    .createInterface({ input: process.stdin })
    .on('line', (line) => {
      const request = JSON.parse(line);
      if (request.abandon) return void setImmediate(endRequest, host);
      // While a request runs, only what the program started keeps Node going.
      process.stdin.unref();
      if (!request.finish) setImmediate(servePromptRequest, request, host);
    });
}
