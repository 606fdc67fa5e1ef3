// The extension's TextMate grammar, held to the compiler's own tokens.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { packed, root } from './extension.mjs';

const engine = path.join(root, 'node_modules/vscode-oniguruma/release/onig.wasm');
await oniguruma.loadWASM(fs.readFileSync(engine));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(packed('grammar.json')),
}).loadGrammar('source.asyncify');

// The innermost scope at each column of each line.
function scopesOf(text) {
  let state = textmate.INITIAL;
  return text.split('\n').map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return (column) => tokens.find(({ endIndex }) => column < endIndex).scopes.at(-1);
  });
}

const SCOPES = {
  comment: /^comment/,
  string: /^string|^constant.character/,
  regex: /^string.regexp/,
  number: /^constant.numeric/,
  keyword: /^keyword|^storage|^(constant|variable).language|^variable.other.definition/,
  name: /^variable|^entity|^support|^constant.language|^keyword.control(?=.*yield|.*debugger)/,
};

test('it colours the examples and the fixtures as the compiler reads them', () => {
  const files = execFileSync('git', ['ls-files', '*.fs'], { cwd: root, encoding: 'utf8' });
  const wrong = [];
  let count = 0;
  for (const file of files.split('\n').filter(isCorrect)) {
    const text = fs.readFileSync(path.join(root, file), 'utf8');
    const words = ['inspect', 'tokens', '--json', file];
    const tokens = JSON.parse(execFileSync(process.env.ASYNCIFY, words, { cwd: root }));
    const [lines, scopes] = [text.split(/\r?\n/), scopesOf(text.replaceAll('\r', ''))];
    for (const { kind, line, column, text: word } of tokens) {
      if (!SCOPES[kind] || word.startsWith('\n')) continue;
      const before = [...lines[line - 1]].slice(0, column - 1).join('');
      const scope = scopes[line - 1](before.length);
      count++;
      if (!SCOPES[kind].test(`${scope} ${word}`)) wrong.push(`${file}:${line} ${word}: ${scope}`);
    }
  }
  assert.ok(count > 5000);
  assert.deepEqual(wrong, []);
});

// Only the parser can tell all of these words' uses as names apart.
function isCorrect(file) {
  if (/as-names?\b|words/.test(file)) return false;
  const hasOutput = fs.existsSync(path.join(root, file.replace(/\.fs$/, '.out')));
  return file !== '' && (file.includes('examples/') || hasOutput);
}

test('Enter indents after a header, and outdents after a jump', () => {
  const { onEnterRules } = JSON.parse(packed('language-configuration.json'));
  const applies = (line) => (rule) =>
    new RegExp(rule.beforeText).test(line) && new RegExp(rule.afterText ?? '').test('');
  for (const [wanted, ...lines] of [
    ['indent', 'for i range 3', '  else', 'export func f(%%)', 'static get a()', 'xs |:', 'f((a):'],
    ['indent', 'case 1', 'within 5 as signal', 'catch # why', 'return (a):'],
    ['outdent', '    return', '    return a[0]', '  throw Error(`a`)', '  break row'],
    [undefined, 'format: 1', 'switch: 1', 'x: 1 # (a):', 'if f(', 'return [', 'class: 1,'],
  ])
    for (const line of lines)
      assert.equal(onEnterRules.find(applies(line))?.action.indent, wanted, line);
});
