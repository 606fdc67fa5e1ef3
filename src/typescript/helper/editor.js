// What an editor asks about the word at a place.

/** @param {Context} context */
function cursor(context) {
  const { roots, views, offset } = context.query;
  const index = Buffer.from(views[roots[0]]).subarray(0, offset).toString().length;
  const word = wordAt(context, roots[0], index);
  const isMember = context.ast.isPropertyAccessExpression(word.parent) && word.parent.name === word;
  return { index, word, whole: isMember ? word.parent : word };
}

/**
 * @param {Context} context
 * @param {AstNode} word
 */
function symbolOf({ ts, project: { checker } }, word) {
  const symbol = checker.getSymbolAtLocation(word);
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/**
 * @param {Context} context
 * @param {AstNode} word
 */
function signaturesOf({ ts, project: { checker } }, word) {
  const type = checker.getNonNullableType(checker.getTypeAtLocation(word));
  const calls = checker.getSignaturesOfType(type, ts.SignatureKind.Call);
  return calls.length > 0 ? calls : checker.getSignaturesOfType(type, ts.SignatureKind.Construct);
}

/**
 * @param {Context} context
 * @param {AstNode} word
 */
function wordsAbout(context, word) {
  const symbol = symbolOf(context, word);
  return (symbol && context.project.checker.getDocumentationCommentOfSymbol(symbol)) || undefined;
}

/**
 * @param {Context} context
 * @param {import('typescript/sync').Signature} signature
 */
function textOf({ ts, project }, signature) {
  const { NoTruncation, UseAliasDefinedOutsideCurrentScope } = ts.TypeFormatFlags;
  const flags = NoTruncation | UseAliasDefinedOutsideCurrentScope;
  return project.checker.signatureToString(signature, undefined, flags).replace(/^new /, '');
}

/**
 * Only as text does a signature have its lists of arguments written out.
 * @param {Context} context
 * @param {import('typescript/sync').Signature} signature
 */
function partsOf(context, signature) {
  const text = `declare function f${textOf(context, signature)}`;
  const retained = context.api.createSourceFile('signature.d.ts', text);
  const [statement] = retained.sourceFile.statements;
  const { parameters, type } = /** @type {import('typescript/ast').FunctionDeclaration} */ (
    statement
  );
  const parts = { parameters: parameters.map((each) => each.getText()), result: type?.getText() };
  retained.dispose();
  return parts;
}

/** @param {Context} context */
function hover(context) {
  const { ast, project } = context;
  const { checker } = project;
  const { word, whole } = cursor(context);
  const [first] = signaturesOf(context, word);
  const isCalled = ast.isCallExpression(whole.parent) && whole.parent.expression === whole;
  const signature = first && isCalled ? checker.getResolvedSignature(whole.parent) : first;
  const type = signature
    ? textOf(context, signature)
    : `: ${checker.typeToString(checker.getTypeAtLocation(word))}`;
  return { type, documentation: wordsAbout(context, word) };
}

/**
 * The names of the arguments before the callback, if a symbol is a function that ends in one.
 * @param {Context} context
 * @param {import('typescript/sync').Symbol | undefined} symbol
 */
function argumentsBeforeCallback(context, symbol) {
  const { ast, ts, project, query } = context;
  const declarations = symbol?.declarations.flatMap((handle) => handle.resolve() ?? []) ?? [];
  // Reading the declarations is far quicker, but a view's have no callback.
  let lists = declarations
    .filter(ast.isSignatureDeclaration)
    .map(({ parameters }) => parameters.map((each) => each.getText()));
  if (symbol && declarations.some((each) => each.getSourceFile().fileName in query.views)) {
    const type = project.checker.getTypeOfSymbol(symbol);
    const signatures = project.checker.getSignaturesOfType(type, ts.SignatureKind.Call);
    lists = signatures.map((signature) => partsOf(context, signature).parameters);
  }
  const takesError = /^(callback|cb|done): .*(\berr|Error|Callback)/s;
  const fitting = lists.filter((list) => takesError.test(list.at(-1) ?? ''));
  const shortest = fitting.sort((one, other) => one.length - other.length).at(0);
  return shortest?.slice(0, -1).map((parameter) => parameter.split(/\??:/)[0]);
}

/** @param {Context} context */
function members(context) {
  const { project, query } = context;
  const { index } = cursor(context);
  const found = project.languageService.getCompletionsAtPosition(query.roots[0], index, {
    includeSymbol: true,
  });
  // In JavaScript, every other word of the file is offered too, without a symbol.
  const named = found?.entries.filter(
    ({ name, symbol }) => symbol && /^[\p{L}\p{N}_$]+$/u.test(name),
  );
  return named?.map(({ name, kind, symbol }) => ({
    name,
    kind,
    arguments: argumentsBeforeCallback(context, symbol),
  }));
}

/** @param {Context} context */
function signatures(context) {
  const { word } = cursor(context);
  const overloads = signaturesOf(context, word).map((signature) => partsOf(context, signature));
  return { overloads, documentation: wordsAbout(context, word) };
}

/** @param {Context} context */
function definition(context) {
  const declaration = symbolOf(context, cursor(context).word)?.declarations[0]?.resolve();
  if (!declaration) return undefined;
  const tree = declaration.getSourceFile();
  const name = /** @type {AstNode} */ (Reflect.get(declaration, 'name') ?? declaration);
  const ends = name === tree ? [0, 0] : [name.getStart(), name.end];
  const [start, end] = ends.map((index) => tree.getLineAndCharacterOfPosition(index));
  const bytes = ends.map((index) => inBytes(tree.text, index));
  return { file: tree.fileName, range: { start, end }, bytes };
}
