// TypeScript's errors, with what the compiler needs to tell the true ones.

const NO_SUCH_PROPERTY = [2339, 2551];
const NEEDS_NEW = 2348;

/**
 * @param {import('typescript/sync').Diagnostic} diagnostic
 * @returns {string[]} Each explains the one before.
 */
const linesOf = ({ text, messageChain }) => [
  text,
  ...(messageChain?.slice(-1) ?? []).flatMap(linesOf),
];

/**
 * @param {Context} context
 * @param {string} file
 * @param {number} index
 */
function wordAt({ ast, project }, file, index) {
  const tree = /** @type {import('typescript/ast').SourceFile} */ (
    project.program.getSourceFile(file)
  );
  return ast.getTouchingPropertyName(tree, index);
}

/**
 * In plain JavaScript an object literal may get any property later. This gives those that it has.
 * @param {Context} context
 * @param {AstNode} name
 */
function propertiesOfLiteral({ ts, ast, project: { checker } }, { parent }) {
  const owner = ast.isPropertyAccessExpression(parent) ? parent.expression : parent.parent;
  const type = checker.getTypeAtLocation(owner);
  const literals = (type.isUnionType() ? type.getTypes() : [type]).filter(
    (each) => each.isObjectType() && each.objectFlags & ts.ObjectFlags.JSLiteral,
  );
  if (literals.length === 0) return undefined;
  return literals.flatMap((each) => checker.getPropertiesOfType(each).map(({ name }) => name));
}

/**
 * @param {Context} context
 * @param {AstNode} start The first word of a call.
 * @param {number} end
 */
function callsOwnClass({ ast, project, query }, start, end) {
  let call = start;
  while (call.parent && !(ast.isCallExpression(call) && call.end === end)) call = call.parent;
  if (!ast.isCallExpression(call)) return false;
  const declarations = project.checker.getTypeAtLocation(call.expression).getSymbol()?.declarations;
  return !!declarations?.some(
    (handle) => `${handle.resolve()?.getSourceFile().fileName}` in query.views,
  );
}

/** @param {Context} context */
function check(context) {
  const { program } = context.project;
  const { roots, views } = context.query;
  const found = [
    ...program.getSyntacticDiagnostics(roots),
    ...program.getSemanticDiagnostics(roots),
  ];
  const errors = found.flatMap((diagnostic) => {
    const { code, pos, end, relatedInformation } = diagnostic;
    const file = String(diagnostic.fileName);
    const word = () => wordAt(context, file, pos);
    if (!(file in views) || (code === NEEDS_NEW && callsOwnClass(context, word(), end))) return [];
    return {
      file,
      code,
      start: inBytes(views[file], pos),
      end: inBytes(views[file], end),
      lines: linesOf(diagnostic),
      related: relatedInformation?.[0]?.text,
      literal: NO_SUCH_PROPERTY.includes(code) ? propertiesOfLiteral(context, word()) : undefined,
      isOfNode: nodeModule.isBuiltin(views[file].slice(pos + 1, end - 1)),
    };
  });
  return {
    errors,
    hasNode: program.getSourceFileNames().some((name) => name.includes('/@types/node/')),
  };
}
