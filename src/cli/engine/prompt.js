// The engine's side of the REPL. An entry keeps its top-level names in `$scope`, passes its value
// to `$show`, and calls `$done` at its end.

/**
 * @typedef {object} PromptHost
 * @property {(script: Script, names: Record<string, unknown>) => void} execute
 * @property {(value: unknown) => string} inspect
 * @property {(text: string) => void} print
 * @property {() => void} reply Ends the current request.
 */
/** @typedef {{evaluate?: Script, scope?: true, finish?: true}} PromptRequest */

/** @type {Record<string, unknown>} */
const promptScope = Object.create(null);
/** @type {PromptRequest | undefined} The one that is not yet answered. */
let currentRequest;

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

/**
 * @param {PromptRequest} request
 * @param {PromptHost} host
 */
function servePromptRequest(request, host) {
  currentRequest = request;
  if (request.evaluate) {
    register(request.evaluate);
    return host.execute(request.evaluate, {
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
