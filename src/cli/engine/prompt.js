// The engine's side of the REPL. An entry keeps its top-level names in `$scope`, passes its value
// to `$show`, and calls `$done` at its end.

/**
 * @typedef {object} PromptHost
 * @property {(script: Script, names: Record<string, unknown>) => void} execute
 * @property {(value: unknown) => string} inspect
 * @property {(text: string) => void} print
 * @property {(status: number) => void} exit
 * @property {() => void} reply Ends the current request.
 */
/**
 * @typedef {object} PromptRequest
 * @property {Script[]} [evaluate] An entry, and then the files that it imports.
 * @property {true} [scope]
 * @property {true} [finish] Piped input has ended, and what it started may run on.
 * @property {true} [leave] It has said `.exit`.
 * @property {boolean} [hasFailed] With those two: whether any of it failed to compile.
 */

/** @type {Record<string, unknown>} */
const promptScope = Object.create(null);
/** @type {PromptRequest | undefined} The one that is not yet answered. */
let currentRequest;
let hasFailed = false;
let isEnding = false;

/** @param {unknown} value */
function typeName(value) {
  if (value === null) return 'null';
  return typeof value === 'object' ? (value.constructor?.name ?? 'object') : typeof value;
}

/** @param {PromptHost} host */
function endRequest(host) {
  if (currentRequest) host.reply();
  currentRequest = undefined;
}

/** @param {PromptHost} host */
function failRequest(host) {
  hasFailed = true;
  endRequest(host);
}

/** @param {PromptRequest} request */
function noteEnding(request) {
  isEnding ||= !!(request.finish || request.leave);
  hasFailed ||= !!request.hasFailed;
}

/**
 * @param {PromptRequest} request
 * @param {PromptHost} host
 */
function servePromptRequest(request, host) {
  currentRequest = request;
  if (request.leave) host.exit(Number(hasFailed));
  if (request.evaluate) {
    request.evaluate.forEach(register);
    return host.execute(request.evaluate[0], {
      $scope: promptScope,
      $show: (/** @type {unknown} */ value) =>
        value === undefined || host.print(`${host.inspect(value)}\n`),
      // An entry that Ctrl-C gave up on must not end a later one.
      $done: () => currentRequest === request && endRequest(host),
    });
  }
  for (const [name, value] of Object.entries(request.scope ? promptScope : {})) {
    host.print(`${name}: ${typeName(value)} = ${host.inspect(value)}\n`);
  }
  endRequest(host);
}

/**
 * The code as a function of these names, with its lines where they were.
 * @param {Script} script
 * @param {Record<string, unknown>} names
 */
function asFunction(script, names) {
  return `(function (${Object.keys(names)}) {${script.code.replace(/^#!/, '//')}\n})`;
}

const NEVER_RESUMES = 'error: nothing is left to run that could resume this wait\n';
