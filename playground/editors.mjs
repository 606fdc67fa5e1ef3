// The two editors.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { indentUnit, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { dialect } from './highlighting.mjs';

/** @type {import('@codemirror/state').StateEffectType<import('@codemirror/view').DecorationSet>} */
const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(setMarks))?.value ??
    (change.docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

/** @param {string} label */
const common = (label) => [
  lineNumbers(),
  syntaxHighlighting(classHighlighter),
  EditorView.contentAttributes.of({ 'aria-label': label }),
];

/**
 * @param {Element} parent
 * @param {(update: import('@codemirror/view').ViewUpdate) => void} onUpdate
 * @param {() => void} onRun
 */
export function sourceEditor(parent, onUpdate, onRun) {
  const run = { key: 'Mod-Enter', run: () => (onRun(), true) };
  const keys = keymap.of([run, ...defaultKeymap, ...historyKeymap, indentWithTab]);
  return new EditorView({
    parent,
    extensions: [
      common('Source'),
      dialect,
      history(),
      keys,
      indentUnit.of('    '),
      EditorView.updateListener.of(onUpdate),
    ],
  });
}

/** @param {Element} parent */
export const generatedEditor = (parent) =>
  new EditorView({
    parent,
    extensions: [common('JavaScript'), javascript(), marks, EditorState.readOnly.of(true)],
  });

/**
 * @param {EditorView} view
 * @param {string} text
 */
export function setText(view, text) {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}

/**
 * @param {EditorView} view
 * @param {import('../npm/lib/index.cjs').Diagnostic[]} diagnostics
 */
export function underline(view, diagnostics) {
  const { doc } = view.state;
  view.dispatch(
    setDiagnostics(
      view.state,
      diagnostics.map(({ labels: [label], severity, message, help }) => {
        const line = doc.line(Math.min(label.line, doc.lines));
        // The compiler counts code points, and the editor UTF-16 units.
        /** @param {number} column */
        const offset = (column) => line.from + [...line.text].slice(0, column - 1).join('').length;
        return {
          from: offset(label.column),
          to: offset(label.column + label.length),
          severity,
          message: help ? `${message}\n${help}` : message,
        };
      }),
    ),
  );
}

/**
 * Marks the generated code of a source line, and more strongly that of one place in it.
 * @param {EditorView} view
 * @param {number[][][]} segments For each generated line: a column, then a source's index, line and column.
 * @param {number} line
 * @param {number} column
 */
export function markGenerated(view, segments, line, column) {
  const pieces = segments
    .flatMap((row, index) =>
      row.flatMap((segment, at) => {
        if (segment[2] !== line) return [];
        const { from, to } = view.state.doc.line(index + 1);
        return [
          {
            column: segment[3],
            from: from + segment[0],
            to: row[at + 1] ? from + row[at + 1][0] : to,
          },
        ];
      }),
    )
    .filter(({ from, to }) => from < to);
  const nearest = pieces.reduce(
    (best, piece) => (piece.column <= column ? Math.max(best, piece.column) : best),
    -1,
  );
  const ranges = pieces.map((piece) =>
    Decoration.mark({ class: piece.column === nearest ? 'same-place' : 'same-line' }).range(
      piece.from,
      piece.to,
    ),
  );
  const first = pieces.find((piece) => piece.column === nearest) ?? pieces[0];
  view.dispatch({
    effects: [
      setMarks.of(Decoration.set(ranges)),
      ...(first ? [EditorView.scrollIntoView(first.from, { yMargin: 40 })] : []),
    ],
  });
}
