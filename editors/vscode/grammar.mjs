// The TextMate grammar and the rules of indentation. They serve before the server has answered, and
// in hovers and diffs.

/**
 * What `asyncify words` prints.
 * @typedef {Record<'headers' | 'clauses' | 'statements' | 'expressions' | 'soft' | 'macros'
 *   | 'pipelineVariables' | 'globals', string[]>} Words
 */

const { raw } = String;
const NAME = raw`[\p{L}\p{Nl}_$][\p{L}\p{N}\p{M}_$]*`;
const WORD_START = raw`(?<![\p{L}\p{N}\p{M}_$])(?:(?<=\.\.\.)|(?<!\.))`;
const WORD_END = raw`(?![\p{L}\p{N}\p{M}_$])`;
const AFTER_OPERAND = raw`(?<=[\p{L}\p{N}_$)\]}'"\x60%]\s)`;

/** @param {string[]} words */
const anyOf = (words) => `(?:${words.map((word) => word.replace('$', raw`\$`)).join('|')})`;
/** @param {string[]} words */
const wholeWord = (words) => WORD_START + anyOf(words) + WORD_END;
/** @param {string} scope */
const named = (scope) => ({ name: `${scope}.asyncify` });
/**
 * @param {string} scope
 * @param {string} match
 */
const rule = (scope, match) => ({ ...named(scope), match });
/**
 * @param {string} match
 * @param {string[]} scopes One for each group.
 */
const groups = (match, ...scopes) => ({
  match,
  captures: Object.fromEntries(scopes.map((scope, index) => [index + 1, named(scope)])),
});

/**
 * Where each soft keyword is one, as the text before it and after it. One that is not listed
 * fails the build.
 * @type {Record<string, [string, string]>}
 */
const PLACES = {
  range: [AFTER_OPERAND, raw`(?=\s+[^\s=:.,)]|\()`],
  in: [AFTER_OPERAND, raw`(?=\s+[^\s=:.,)]|[(\[])`],
  as: [raw`(?:${AFTER_OPERAND}|(?<=\*\s))`, raw`(?=\s+${NAME})`],
  from: ['', raw`(?=\s*['"])`],
  with: [raw`(?<=['"]\s)`, raw`(?=\s*\{)`],
  limit: [AFTER_OPERAND, raw`(?=\s.*\|&)`],
  within: ['', raw`(?=\s+[\p{L}\p{N}_$(])`],
  yield: ['', raw`(?=\*|\s*$|\s+[^\s=:.,)])`],
  switch: [raw`^\s*`, raw`(?=\s+[^\s=:.,)])`],
  case: [raw`^\s*`, raw`(?=\s+[^\s=:.,)])`],
  static: [raw`^\s*`, raw`(?=\s+[^\s=:.,)])`],
  get: ['', raw`(?=\s+(?:${NAME}|\[.*\])\()`],
  set: ['', raw`(?=\s+(?:${NAME}|\[.*\])\()`],
  debugger: [raw`^\s*`, raw`(?=\s*(?:#|$))`],
};

function literals() {
  const escape = rule('constant.character.escape', raw`\\(?:x\h{2}|u\h{4}|u\{\h+\}|.|\n)`);
  const hole = {
    ...named('meta.template.expression'),
    contentName: 'meta.embedded.line.asyncify',
    begin: raw`\$\{`,
    end: raw`\}`,
    captures: { 0: named('punctuation.definition.template-expression') },
    patterns: [{ include: '$self' }],
  };
  const beforeOperand = raw`(?<=^|[^\p{L}\p{N}_$)\]}'"\x60\s/]|\b(?:return|if|ifnot|elif|else|while|in|case|yield|await|typeof|throw))`;
  return [
    { ...named('string.unquoted.heredoc'), begin: ':::.*$', end: raw`^\s*:::` },
    { ...named('string.quoted'), begin: `('''|"""|'|")`, end: raw`\1`, patterns: [escape] },
    { ...named('string.template'), begin: '`', end: '`', patterns: [escape, hole] },
    groups(
      raw`${beforeOperand}\s*(/(?!\*)(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\[\\])+/[a-z]*)`,
      'string.regexp',
    ),
    rule(
      'constant.numeric',
      raw`(?<![\p{L}\p{N}_$])(?:\d[\d_]*(?:\.[\d_]*)?|(?<!\.)\.\d[\d_]*)(?:[eE][-+]\d)?\w*`,
    ),
  ];
}

/** @param {Words} words */
function names(words) {
  const { headers, clauses, statements, expressions } = words;
  const values = ['true', 'false', 'null', 'undefined', 'NaN', 'Infinity'];
  const soft = words.soft.map((word) => {
    const [before, after] = PLACES[word];
    return groups(`${before}(${wholeWord([word])})${after}`, 'keyword.control');
  });
  return [
    groups(
      raw`(${wholeWord(['func'])}\s*\*?)\s*(${NAME})`,
      'storage.type.function',
      'entity.name.function',
    ),
    groups(raw`(${wholeWord(['class'])})\s+(${NAME})`, 'storage.type.class', 'entity.name.type'),
    rule('variable.other.definition', raw`${WORD_START}${NAME}(?=:(?![:=]))`),
    rule('constant.language', wholeWord([...values, ...words.macros])),
    rule('variable.language', wholeWord(['this', 'super', ...words.pipelineVariables])),
    rule('keyword.control', wholeWord([...headers, ...clauses, ...statements, ...expressions])),
    ...soft,
    rule('support.variable', wholeWord(words.globals)),
    rule('entity.name.function', raw`${NAME}(?=[(\x60])`),
    rule('variable.other', NAME),
  ];
}

/** @param {Words} words */
export const grammar = (words) => ({
  scopeName: 'source.asyncify',
  patterns: [
    rule('comment.line.documentation', '##(?: .*)?$'),
    rule('comment.line.number-sign', '#.*$'),
    ...literals(),
    groups(raw`(%%|\|&)`, 'keyword.control.flow.wait'),
    groups(raw`(?<=^|[(,])\s*(%%?)`, 'keyword.control.flow.wait'),
    ...names(words),
    rule('keyword.operator', raw`\|[:?]|:=|\.\.\.|[-+*/%=!<>&|^~?]`),
    // So that an object in a template's hole does not end the hole.
    { begin: raw`\{`, end: raw`\}`, patterns: [{ include: '$self' }] },
  ],
});

/** @param {Words} words */
export function languageConfiguration({ headers, clauses }) {
  const soft = raw`(?:switch|case|within)\s+[^\s=:.]|(?:get|set)\s+\S+\(`;
  const header = raw`^\s*(?:(?:export|static)\s+)?(?:${anyOf([...headers, ...clauses])}(?![\w$:])|${soft})`;
  const opensBlock = raw`^[^#]*(?:\)\s*:|\|[:&])\s*(?:#.*)?$`;
  const brackets = ['()', '[]', '{}'].map((pair) => [...pair]);
  const quotes = ["'", '"', '`'].map((quote) => [quote, quote]);
  return {
    comments: { lineComment: '#' },
    brackets: [['${', '}'], ...brackets],
    colorizedBracketPairs: brackets,
    autoClosingPairs: [...brackets, ...quotes].map(([open, close]) => ({
      open,
      close,
      notIn: ['string', 'comment'],
    })),
    surroundingPairs: [...brackets, ...quotes],
    wordPattern: { pattern: raw`\d[\w.]*|${NAME}`, flags: 'u' },
    folding: { offSide: true },
    onEnterRules: [
      { beforeText: raw`^\s*## `, action: { indent: 'none', appendText: '## ' } },
      { beforeText: opensBlock, afterText: raw`^\s*[)\]},]`, action: { indent: 'indentOutdent' } },
      { beforeText: opensBlock, action: { indent: 'indent' } },
      { beforeText: raw`${header}(?!.*[(\[{]\s*$)`, action: { indent: 'indent' } },
      {
        beforeText: raw`^\s*(?:return|throw|break|continue)(?:\s.*[^\s(\[{,+\-*/&|?])?\s*$`,
        afterText: raw`^\s*$`,
        action: { indent: 'outdent' },
      },
    ],
  };
}
