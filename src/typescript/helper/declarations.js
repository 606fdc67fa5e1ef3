// Declaration files: what TypeScript makes of a view, rewritten as a person would write it.

/** @typedef {[start: number, end: number, text: string]} Replacement */

const WIDTH = 100;

/**
 * Applies what `visit` gives for each node. Below a node that gives something, it does not look.
 * @param {Context} context
 * @param {string} text
 * @param {(node: AstNode) => Replacement[] | undefined} visit
 */
function rewritten({ api }, text, visit) {
  const retained = api.createSourceFile('rewritten.d.ts', text);
  /** @type {Replacement[]} */
  const replacements = [];
  /** @param {AstNode} node */
  const walk = (node) => {
    const own = visit(node);
    if (own) replacements.push(...own);
    else node.forEachChild(walk);
  };
  walk(retained.sourceFile);
  retained.dispose();
  replacements.sort((one, other) => other[0] - one[0]);
  return replacements.reduce(
    (all, [start, end, part]) => all.slice(0, start) + part + all.slice(end),
    text,
  );
}

/**
 * `a?: T | undefined` says it twice.
 * @param {Context} context
 * @param {AstNode} node
 * @returns {Replacement[] | undefined}
 */
function withoutUndefined({ ast }, { kind, parent, pos, end }) {
  if (kind !== ast.SyntaxKind.UndefinedKeyword || !ast.isUnionTypeNode(parent)) return undefined;
  const owner = parent.parent;
  const mark = Reflect.get(owner, 'questionToken') ?? Reflect.get(owner, 'postfixToken');
  const before = parent.types.findLast((type) => type.end <= pos);
  return mark && before ? [[before.end, end, '']] : undefined;
}

/**
 * TypeScript gives each property of an object's type a line.
 * @param {string} type
 */
function inOneLine(type) {
  const joined = type.replace(/;\s*\}/g, ' }').replace(/\n */g, ' ');
  return joined.length < WIDTH - 10 && !type.includes('/*') ? joined : type;
}

/**
 * @param {string} head Up to the name.
 * @param {{generics: string, parameters: string[], result: string}} overload
 * @param {string} margin
 */
function laidOut(head, { generics, parameters, result }, margin) {
  const line = `${head}${generics}(${parameters.join(', ')}): ${result};`;
  if (margin.length + line.length <= WIDTH || parameters.length === 0) return line;
  const lines = parameters.map((parameter) => `\n${margin}    ${parameter}`);
  return `${head}${generics}(${lines.join(',')}\n${margin}): ${result};`;
}

/**
 * The signatures of a `%%` function, if the type is one's.
 * @param {Context} context
 * @param {AstNode | undefined} type
 */
function overloadsOf({ ast }, type) {
  if (!type || !ast.isIntersectionTypeNode(type)) return undefined;
  const parts = type.types.map((part) => (ast.isParenthesizedTypeNode(part) ? part.type : part));
  if (!parts.every(ast.isFunctionTypeNode)) return undefined;
  const required = parts[0].parameters.length - 1;
  return parts.map(({ typeParameters, parameters, type: result }) => {
    const generics = typeParameters
      ? `<${typeParameters.map((each) => each.getText()).join(', ')}>`
      : '';
    const texts = parameters.map((parameter, index) => {
      const text = parameter.getText().replace(/^\w+_\d+\b(?=\??: \{)/, 'options');
      // A parameter without a type is optional to TypeScript alone.
      return index < required ? text.replace(/^([\w$]+)\?: any$/, '$1: any') : text;
    });
    return {
      generics,
      parameters: texts.map(inOneLine),
      result: inOneLine(`${result?.getText()}`),
    };
  });
}

/**
 * @param {Context} context
 * @param {AstNode} node
 * @returns {Replacement[] | undefined}
 */
function asOverloads(context, node) {
  const { ast } = context;
  const variable = ast.isVariableStatement(node) ? node.declarationList.declarations[0] : undefined;
  const accessor = ast.isAccessorDeclaration(node) ? node : undefined;
  const isSetter = ast.isSetAccessorDeclaration(node);
  const named = variable ?? accessor;
  const overloads = overloadsOf(context, isSetter ? node.parameters[0].type : named?.type);
  if (!named || !overloads) return undefined;
  if (isSetter) return [[node.pos, node.end, '']];
  const { text } = node.getSourceFile();
  const lead = text.slice(node.getStart(), named.name.end);
  const head = variable ? lead.replace(/\b(const|let) /, 'function ') : lead.replace(/\bget /, '');
  // Each gets the comment, since an editor shows only that of the one which is called.
  const before = `\n${text.slice(node.pos, node.getStart())}`;
  const between = /\n *(\/\*\*((?!\*\/)[^])*\*\/\s*)?$/.exec(before)?.[0] ?? '\n';
  const margin = between.slice(between.lastIndexOf('\n') + 1);
  const lines = overloads.map((overload) => laidOut(head, overload, margin));
  return [[node.getStart(), node.end, lines.join(between)]];
}

/**
 * The code has the types now.
 * @param {string} comment
 */
function withoutTypes(comment) {
  const type = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\} ?/.source;
  const typed = new RegExp(`(@(?:param|returns?|type|template|this)) ${type}`, 'g');
  const declaring = / ?@(typedef|callback|property|prop|import)\b[^]*?(?=\n *\* @|\s*\*\/)/g;
  const optional = /(?<=@param )\[([^\]=]*)[^\]]*\]/g;
  const empty = /(\n *\*)? @(param \S+|template \S+|returns?|type|this) *(?=\n|\*\/)/g;
  const own = /@callback\b/.test(comment) ? '/** */' : comment;
  const rest = own
    .replace(declaring, '')
    .replace(typed, '$1 ')
    .replace(optional, '$1')
    .replace(empty, '');
  const lines = rest
    .slice('/**'.length, -'*/'.length)
    .split(/\n *\*?/)
    .map((line) => line.trim());
  const margin = /\n( *) \*/.exec(comment)?.[1] ?? '';
  const text = lines.join('\n').trim();
  if (!text.includes('\n')) return text && `/** ${text} */`;
  const body = text.split('\n').map((line) => `${margin} * ${line}`.trimEnd());
  return ['/**', ...body, `${margin} */`].join('\n');
}

/**
 * The view's own variables become the exports that they stand for.
 * @param {Context} context
 * @param {string} text
 */
function withExportNames({ ast }, text) {
  for (const [statement, variable, name] of text.matchAll(
    /^export \{ (\S+\$\w*) as (\S+) \};\n/gm,
  )) {
    const declared = (/** @type {string} */ word) =>
      new RegExp(`^(declare \\w+ |import .*)${word.replaceAll('$', '\\$')}(?![\\w$])`, 'gm');
    const isFree = !ast.stringToToken(name) && !declared(name).test(text);
    if (isFree) text = text.replace(statement, '').replace(declared(variable), 'export $&');
    if (name === 'default') text = text.replace(statement, () => `export default ${variable};\n`);
    text = text.replaceAll(variable, isFree ? name : `_${name}`);
  }
  return text;
}

/**
 * An included file has no output of its own, so its types are copied in.
 * @param {Context} context
 * @param {string} text
 * @param {string} view
 */
function withIncludes(context, text, view) {
  for (const specifier of new Set(context.query.includes[view])) {
    const path = specifier.replace(/[^\w]/g, '\\$&');
    const name = `${nodePath.parse(specifier).name.replace(/^\d|\W/g, '_')}Types`;
    const bound = new RegExp(`^import \\* as (\\$included\\d+) from ['"]${path}['"];\n`, 'gm');
    for (const [statement, variable] of text.matchAll(bound))
      text = text.replace(statement, '').replaceAll(variable, name);
    text = text.replace(new RegExp(`import\\("${path}(\\.js)?"\\)`, 'g'), name);
    if (!new RegExp(`\\b${name}\\b`).test(text)) continue;
    const inner = declarationsOf(context, `${nodePath.posix.join(view, '..', specifier)}.js`);
    const imports = inner.match(/^import .*\n/gm)?.filter((line) => !text.includes(line)) ?? [];
    const body = inner
      .replace(/^(import .*|export \{\};)\n/gm, '')
      .replace(/^(export )?declare /gm, '$1');
    text = `${imports.join('')}${text}declare namespace ${name} {\n${body.replace(/^(?=.)/gm, '    ')}}\n`;
  }
  return text;
}

/**
 * @param {Context} context
 * @param {string} view
 * @returns {string}
 */
function declarationsOf(context, view) {
  const { outputFiles, diagnostics } = context.project.program.getDeclarationEmit([view]);
  const [output] = outputFiles.values();
  if (!output) throw new Error(`${view.slice(0, -'.js'.length)}: ${diagnostics[0]?.text}`);
  let text = output.text.replaceAll('\r\n', '\n').replace(/^ *#private;\n/gm, '');
  text = rewritten(context, text, (node) => withoutUndefined(context, node));
  text = text.replace(/(, )?callback\?: number(?=\) => Promise<)/g, '');
  text = text.replaceAll('callback: number | undefined,', 'callback: undefined,');
  text = text.replaceAll('callback: (error: any, result', 'callback: (error: Error | null, result');
  text = text.replace(/^( *)(\/\*\*[^]*?\*\/)\n/gm, (_, margin, comment) => {
    const words = withoutTypes(comment);
    return words && `${margin}${words}\n`;
  });
  text = rewritten(context, text, (node) => asOverloads(context, node));
  return withIncludes(context, withExportNames(context, text), view);
}

/** @param {Context} context */
function declare(context) {
  const { roots, extension } = context.query;
  const sourcePath = /((?:from |import ?\(?)["']\.\.?\/.*?)\.fl?s(?:\.js)?(?=["'])/g;
  return roots.map((view) => {
    const text = declarationsOf(context, view).replace(sourcePath, `$1.${extension}`);
    // Without it, every declaration would count as exported.
    const end =
      /^declare /m.test(text) && !/^export (\{|default)/m.test(text) ? 'export {};\n' : '';
    return `// Generated by asyncify. Edit the source instead.\n${text.replace(/^\/\*\*/gm, '\n/**')}${end}`;
  });
}
