// What the source editor takes from the compiler's analysis: colours, completion, hover, Format.
import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
  snippet,
} from '@codemirror/autocomplete';
import { Prec, StateField } from '@codemirror/state';
import { Decoration, EditorView, hoverTooltip, keymap } from '@codemirror/view';
import { changesOf, positionOf, spanOf } from './analyst.mjs';

/** @typedef {import('./analyst.mjs').Analyst} Analyst */

/** The icon for each of the protocol's kinds of suggestion. */
const ICONS = {
  2: 'method',
  3: 'function',
  5: 'property',
  6: 'variable',
  7: 'class',
  14: 'keyword',
};

/** @param {Analyst} analyst */
function colours(analyst) {
  const marks = analyst.tokenTypes.map((type) => Decoration.mark({ class: `tok-${type}` }));
  /** @param {import('@codemirror/state').Text} text */
  function coloured(text) {
    const { data } = analyst.ask('semanticTokens/full', text);
    const ranges = [];
    let line = 1;
    let column = 0;
    for (let at = 0; at < data.length; at += 5) {
      const [linesDown, step, length, type] = data.slice(at, at + 4);
      line += linesDown;
      column = linesDown > 0 ? step : column + step;
      const from = text.line(line).from + column;
      ranges.push(marks[type].range(from, from + length));
    }
    return Decoration.set(ranges);
  }
  return StateField.define({
    create: ({ doc }) => coloured(doc),
    update: (old, { docChanged, newDoc }) => (docChanged ? coloured(newDoc) : old),
    provide: (field) => EditorView.decorations.from(field),
  });
}

/** @param {Analyst} analyst */
function completion(analyst) {
  /** @type {import('@codemirror/autocomplete').CompletionSource} */
  function suggest(context) {
    const { state, pos, explicit } = context;
    const word = context.matchBefore(/[\p{ID_Start}_$][\p{ID_Continue}$]*/u);
    if (!word && !explicit && !context.matchBefore(/\./)) return null;
    /** @type {any[]} */
    const items = analyst.ask('completion', state.doc, { position: positionOf(state.doc, pos) });
    const options = items.map(({ label, kind, detail, documentation, insertText }) => ({
      label,
      detail,
      type: ICONS[/** @type {keyof ICONS} */ (kind)],
      info: documentation?.value,
      apply: insertText && snippet(insertText.replaceAll('\\$', '$')),
    }));
    return { from: word?.from ?? pos, options };
  }
  /** @type {import('@codemirror/view').Command} */
  function acceptFirst(view) {
    if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
    return acceptCompletion(view);
  }
  return [
    // With nothing chosen at first, Enter after a whole name starts a line.
    autocompletion({ override: [suggest], selectOnOpen: false, interactionDelay: 0 }),
    Prec.high(keymap.of([{ key: 'Tab', run: acceptFirst }])),
  ];
}

/**
 * The server writes fenced code, and then the documentation. All of it stays text.
 * @param {string} markdown
 */
function described(markdown) {
  const [, , code, words] = /^(`+)\w*\n([^]*?)\n\1\n*([^]*)/.exec(markdown) ?? [];
  const box = Object.assign(document.createElement('div'), { className: 'description' });
  box.append(Object.assign(document.createElement('code'), { textContent: code }), words);
  return box;
}

/** @param {Analyst} analyst */
const hover = (analyst) =>
  hoverTooltip(({ state: { doc } }, offset) => {
    const found = analyst.ask('hover', doc, { position: positionOf(doc, offset) });
    if (!found) return null;
    const { from, to } = spanOf(doc, found.range);
    return { pos: from, end: to, create: () => ({ dom: described(found.contents.value) }) };
  });

/**
 * @param {Analyst} analyst
 * @param {EditorView} view
 */
export function format(analyst, view) {
  const { doc } = view.state;
  view.dispatch({ changes: changesOf(doc, analyst.ask('formatting', doc) ?? []) });
  return true;
}

/** @param {Analyst} analyst */
export const language = (analyst) => [
  colours(analyst),
  completion(analyst),
  hover(analyst),
  keymap.of([{ key: 'Shift-Alt-f', run: (view) => format(analyst, view) }]),
];
