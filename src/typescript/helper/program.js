// The first part of the script that Node runs for the types. It gives views to the project's own
// TypeScript, through its API. The host supplies `builtin` and `load`, and calls `answer`.

/**
 * @typedef {object} Query
 * @property {keyof typeof actions} action
 * @property {string} typescript The folder of that package.
 * @property {string | null} config The tsconfig.json.
 * @property {string} declarations What the views call.
 * @property {Record<string, string>} views By the source's path, with `.js` added.
 * @property {string[]} roots The views that it is about.
 * @property {boolean} usesBrowser
 * @property {Record<string, string[]>} includes The paths by which each view includes a file.
 * @property {string} extension That of the outputs.
 * @property {number} offset In the first root. Offsets count bytes, here and in answers.
 */
/**
 * @typedef {typeof import('typescript/sync') & typeof import('typescript/fs')} Api
 * @typedef {import('typescript/ast').Node} AstNode
 * @typedef {{ts: Api, ast: typeof import('typescript/ast'), api: import('typescript/sync').API}} Tools
 * @typedef {Tools & {query: Query, project: import('typescript/sync').Project}} Context
 */

const nodeFs = builtin('node:fs');
const nodePath = builtin('node:path');
const nodeModule = builtin('node:module');

/** @type {Map<string, Tools>} By the package's folder. */
const loaded = new Map();
/** @type {{key: string, snapshot: import('typescript/sync').Snapshot} | undefined} */
let latest;

/** @param {string} folder */
async function toolsOf(folder) {
  const known = loaded.get(folder);
  if (known) return known;
  const { resolve } = nodeModule.createRequire(nodePath.join(folder, 'package.json'));
  /** @param {string} name */
  const part = (name) =>
    load(builtin('node:url').pathToFileURL(resolve(`typescript/${name}`)).href);
  const [sync, files, ast] = await Promise.all(['sync', 'fs', 'ast'].map(part));
  /** @type {Tools} */
  const tools = { ts: { ...sync, ...files }, ast, api: new sync.API() };
  loaded.set(folder, tools);
  return tools;
}

/** What a view needs, whatever the project says. */
const NEEDED = {
  allowJs: true,
  checkJs: true,
  // Without it, `a: null` and `a: []` never learn their types. Its own errors are dropped.
  noImplicitAny: true,
  // These find `a.fs.js` for `./a.fs`, and take both `import` and `require`.
  module: 'preserve',
  moduleResolution: 'bundler',
  moduleDetection: 'force',
  resolveJsonModule: true,
  target: 'esnext',
  declaration: true,
  noEmit: false,
  noEmitOnError: false,
  removeComments: false,
  declarationMap: false,
  isolatedDeclarations: false,
  verbatimModuleSyntax: false,
  noUnusedLocals: false,
  noUnusedParameters: false,
  noImplicitOverride: false,
  noImplicitReturns: false,
  skipLibCheck: true,
};

/**
 * @param {string} file
 * @returns {string[]} Each folder of published types that it can see.
 */
function typeRootsOf(file) {
  const folder = nodePath.dirname(file);
  return folder === file
    ? []
    : [nodePath.join(folder, 'node_modules/@types'), ...typeRootsOf(folder)];
}

/**
 * @param {Tools} tools
 * @param {Query} query
 */
function configOf({ api }, { config, roots, usesBrowser, action }) {
  const own = config ? api.parseConfigFile(config) : undefined;
  const typeRoots = typeRootsOf(roots[0]);
  const hasNode = typeRoots.some((folder) => nodeFs.existsSync(nodePath.join(folder, 'node')));
  /** @param {object} compilerOptions */
  const parsed = (compilerOptions) =>
    api.parseJsonConfigFileContent(
      { compilerOptions },
      { configDirectory: nodePath.dirname(roots[0]) },
    ).options;
  const defaults = parsed({
    typeRoots,
    types: hasNode ? ['node'] : [],
    lib: usesBrowser || !hasNode ? ['esnext', 'dom'] : ['esnext'],
    strict: config ? undefined : false,
  });
  // Whoever reads the declarations may be strict.
  const needed = parsed(action === 'declare' ? { ...NEEDED, strictNullChecks: true } : NEEDED);
  const NO_INPUTS = 18003;
  return {
    options: { ...defaults, ...own?.options, ...needed },
    ambient: own?.fileNames.filter((file) => /\.d\.[cm]?ts$/.test(file)) ?? [],
    errors: own?.errors.filter(({ code }) => code !== NO_INPUTS) ?? [],
  };
}

/**
 * @param {Tools} tools
 * @param {Query} query
 */
function projectOf(tools, query) {
  const key = JSON.stringify([query.typescript, query.config, query.views]);
  // Only a check looks at the disk again for the same views.
  if (latest?.key === key && !['check', 'declare'].includes(query.action))
    return latest.snapshot.getProjects()[0];
  const { options, ambient, errors } = configOf(tools, query);
  if (errors.length > 0) throw new Error(`${query.config}: ${errors[0].text}`);
  const declarations = nodePath.join(query.typescript, 'asyncify.d.ts');
  const files = Object.entries({ ...query.views, [declarations]: query.declarations });
  const rootFiles = [declarations, ...ambient, ...Object.keys(query.views)];
  const snapshot = tools.api.createSnapshot({
    fileSystem: tools.ts.createFileSystemLayer(files),
    createPrograms: [{ rootFiles, compilerOptions: /** @type {any} */ (options) }],
  });
  // Until now it has kept the parsed libraries alive.
  latest?.snapshot.dispose();
  latest = { key, snapshot };
  return snapshot.getProjects()[0];
}

/**
 * @param {string} text
 * @param {number} index
 */
const inBytes = (text, index) => Buffer.byteLength(text.slice(0, index));

const actions = { check, declare, hover, members, signatures, definition };

/** @param {string} line A query, as JSON. */
async function answer(line) {
  try {
    /** @type {Query} */
    const query = JSON.parse(line);
    const tools = await toolsOf(query.typescript);
    const result = actions[query.action]({ ...tools, query, project: projectOf(tools, query) });
    return JSON.stringify({ result });
  } catch (error) {
    // Its process may have died, so the next query starts another.
    loaded.forEach(({ api }) => api.close());
    loaded.clear();
    latest = undefined;
    return JSON.stringify({ error: String(Object(error).message).split('\n')[0] });
  }
}
