// Errors and warnings: underlined at each of their places, and listed with their fixes.
import { setDiagnostics } from '@codemirror/lint';
import { changesOf, spanOf } from './analyst.mjs';

/** @typedef {import('@codemirror/view').EditorView} EditorView */
/** @typedef {import('@codemirror/lint').Diagnostic} Mark */

/** Asking for the fixes of more would slow the typing down. */
const MOST_SHOWN = 20;

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {string} className
 */
const button = (text, onclick, className) =>
  Object.assign(document.createElement('button'), { textContent: text, onclick, className });

/**
 * @param {Mark} mark
 * @param {EditorView} view
 */
function listed({ from, to, severity, message, actions = [] }, view) {
  const { number, from: start } = view.state.doc.lineAt(from);
  function goThere() {
    view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
    view.focus();
  }
  const item = Object.assign(document.createElement('li'), { className: severity });
  item.append(
    button(`${number}:${from - start + 1}`, goThere, 'place'),
    ` ${severity}: ${message.replace('\nhelp: ', '; ')} `,
    ...actions.map(({ name, apply }) => button(name, () => apply(view, from, to), 'small')),
  );
  return item;
}

/**
 * @param {import('./analyst.mjs').Analyst} analyst
 * @param {EditorView} view
 * @param {HTMLElement} list
 */
export function showProblems(analyst, view, list) {
  const { doc } = view.state;
  const diagnostics = analyst.diagnostics(doc).slice(0, MOST_SHOWN);
  /** @type {Mark[]} */
  const marks = diagnostics.map((diagnostic) => ({
    ...spanOf(doc, diagnostic.range),
    severity: diagnostic.severity === 1 ? 'error' : 'warning',
    message: diagnostic.message,
    actions: analyst.fixes(doc, diagnostic).map(({ title, edits }) => ({
      name: title,
      apply: () => view.dispatch({ changes: changesOf(doc, edits) }),
    })),
  }));
  const related = diagnostics.flatMap(({ relatedInformation = [] }, index) =>
    relatedInformation.map((/** @type {any} */ { location, message }) => ({
      ...spanOf(doc, location.range),
      severity: marks[index].severity,
      message,
    })),
  );
  view.dispatch(setDiagnostics(view.state, [...marks, ...related]));
  list.replaceChildren(...marks.map((mark) => listed(mark, view)));
}
