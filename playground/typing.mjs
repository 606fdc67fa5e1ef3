// The keys of the source editor.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { indentService, indentUnit } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';

/** @type {Record<string, number>} */
const LEVELS = { indent: 1, indentOutdent: 1, outdent: -1, none: 0 };

/**
 * @param {import('@codemirror/language').IndentContext} context
 * @param {number} offset
 */
function indentation(context, offset) {
  const line = context.state.doc.lineAt(offset);
  const before = line.text.slice(0, offset - line.from);
  const after = line.text.slice(offset - line.from);
  const rule = ENTER_RULES.find(
    ({ beforeText, afterText = '' }) =>
      RegExp(beforeText).test(before) && RegExp(afterText).test(after),
  );
  const opensBracket = /[([{]\s*$/.test(before);
  const levels = rule ? LEVELS[rule.action.indent] : Number(opensBracket);
  const own = context.countColumn(before, before.search(/\S|$/));
  return Math.max(own + levels * context.unit, 0);
}

/** Someone who comes by Tab goes on by Tab. It indents once they have typed or clicked. */
const passingThrough = EditorView.domEventObservers({
  blur: (_, view) => view.setTabFocusMode(true),
  mousedown: (_, view) => view.setTabFocusMode(false),
  keyup({ key }, view) {
    if (!['Tab', 'Shift', 'Escape'].includes(key)) view.setTabFocusMode(false);
  },
});

/** @param {() => void} onRun */
export function typing(onRun) {
  function run() {
    onRun();
    return true;
  }
  const own = [{ key: 'Mod-Enter', run }];
  return [
    history(),
    keymap.of([...own, ...defaultKeymap, ...historyKeymap, indentWithTab]),
    indentUnit.of('    '),
    indentService.of(indentation),
    EditorState.languageData.of(() => [{ commentTokens: { line: '#' } }]),
    passingThrough,
  ];
}
