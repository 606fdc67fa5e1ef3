// The two editors, and the marks in them.
import { javascript } from '@codemirror/lang-javascript';
import { syntaxHighlighting } from '@codemirror/language';
import { EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';

/** @typedef {number[][][]} Segments For each generated line: a column, then a source's index, line and column. */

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
export const common = (label) => [
  lineNumbers(),
  marks,
  EditorView.contentAttributes.of({ 'aria-label': label }),
];

/** @param {Element} parent */
export const generatedEditor = (parent) =>
  new EditorView({
    parent,
    extensions: [
      common('JavaScript'),
      javascript(),
      syntaxHighlighting(classHighlighter),
      EditorState.readOnly.of(true),
    ],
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
 * @param {import('@codemirror/state').Range<Decoration>[]} ranges
 * @param {number} [shown] An offset to scroll to.
 */
function mark(view, ranges, shown) {
  const scroll = shown === undefined ? [] : [EditorView.scrollIntoView(shown, { yMargin: 40 })];
  view.dispatch({ effects: [setMarks.of(Decoration.set(ranges)), ...scroll] });
}

/**
 * Marks the line at which a program has failed, or none.
 * @param {EditorView} view
 * @param {number} [number]
 */
export function markFailure(view, number) {
  if (!number) return mark(view, []);
  const { from } = view.state.doc.line(Math.min(number, view.state.doc.lines));
  mark(view, [Decoration.line({ class: 'failed-line' }).range(from)], from);
}

/**
 * For coverage tools, the first letter of a statement may be mapped to another line than its rest.
 * @param {number[][]} row
 */
const withoutSlivers = (row) =>
  row.filter(([start, , line], at) => row[at + 1]?.[0] !== start + 1 || row[at + 1][2] === line);

/**
 * Marks the generated code of a source line, and more strongly that of one place in it.
 * @param {EditorView} view
 * @param {Segments} segments
 * @param {number} line
 * @param {number} column
 */
export function markGenerated(view, segments, line, column) {
  const pieces = segments
    .map(withoutSlivers)
    .flatMap((row, index) =>
      row.flatMap((segment, at) => {
        // The second source stands for the helpers.
        if (segment[1] !== 0 || segment[2] !== line) return [];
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
  mark(view, ranges, (pieces.find((piece) => piece.column === nearest) ?? pieces[0])?.from);
}
