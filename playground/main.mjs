// Ties the page together.
import { EditorState, StateEffect } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { decode } from '@jridgewell/sourcemap-codec';
import { loadCompiler } from './compiling.mjs';
import { common, generatedEditor, markFailure, markGenerated, setText } from './editors.mjs';
import { format, language } from './language.mjs';
import { Output } from './output.mjs';
import { showProblems } from './problems.mjs';
import { OWN, TOUR, allPrograms, keep, lastOpened, linked, textOf } from './programs.mjs';
import { runInWorker } from './runner.mjs';
import { typing } from './typing.mjs';

/** @typedef {import('./programs.mjs').Program} Program */

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);

/** @type {import('./compiling.mjs').Tools | undefined} Absent until the compiler is loaded. */
let tools;
/** @type {import('./editors.mjs').Segments} Empty while the source has errors. */
let segments = [];
/** @type {(() => void) | undefined} */
let stopProgram;
let program = TOUR[0];
/** @type {Program[]} Those in the menu. */
let programs = [];

const output = new Output(element('output'), element('state'));
const generated = generatedEditor(element('generated'));
const source = new EditorView({ parent: element('source') });
const sourceText = () => source.state.doc.toString();

const following = EditorView.updateListener.of(({ docChanged, selectionSet }) => {
  // An editor cannot be changed while it is telling of a change.
  if (docChanged) queueMicrotask(edited);
  else if (selectionSet) queueMicrotask(followCursor);
});

/** @param {string} [code] Without any, the address names no program. */
function setAddress(code) {
  const link = code === undefined ? '' : `#${new URLSearchParams({ code })}`;
  history.replaceState(null, '', location.pathname + location.search + link);
}

function edited() {
  const isKept = keep(program, sourceText());
  // A link in the address would bring its older text back at a reload.
  setAddress(isKept ? undefined : sourceText());
  refresh();
}

function refresh() {
  element('share').textContent = 'Copy link';
  element('reset').hidden = program.key === OWN.key || sourceText() === program.original;
  if (!tools) return;
  const compiled = tools.compile(sourceText());
  segments = decode(compiled?.map?.mappings ?? '');
  if (compiled) setText(generated, compiled.code);
  element('stale').hidden = Boolean(compiled);
  element('run').disabled = !compiled;
  element('format').disabled = false;
  showProblems(tools.analyst, source, element('problems'));
  followCursor();
}

function followCursor() {
  const { doc, selection } = source.state;
  const line = doc.lineAt(selection.main.head);
  markGenerated(generated, segments, line.number - 1, selection.main.head - line.from);
}

/** @param {import('./output.mjs').RunState} state */
function end(state) {
  output.setState(state);
  element('stop').disabled = true;
}

/** @param {import('./output.mjs').RunState} state */
function stop(state) {
  stopProgram?.();
  end(state);
}

function run() {
  const { doc } = source.state;
  const compiled = tools?.compile(sourceText(), { asyncStacks: true });
  if (!compiled) return;
  stop('');
  output.clear();
  output.setState('running');
  markFailure(source);
  element('stop').disabled = false;
  stopProgram = runInWorker(compiled, {
    printed: (text) => output.print(text),
    finished: () => end('finished'),
    failed(text, line) {
      output.print(`${text}${line ? `\n    at line ${line}` : ''}\n`, 'error');
      if (source.state.doc === doc) markFailure(source, line);
      stop('failed');
    },
  });
}

/**
 * @param {Program} chosen
 * @param {string} text
 */
function open(chosen, text) {
  program = chosen;
  programs = allPrograms();
  if (!programs.some(({ key }) => key === chosen.key)) programs.push(chosen);
  element('programs').replaceChildren(...programs.map(({ title }) => new Option(title)));
  element('programs').selectedIndex = programs.findIndex(({ key }) => key === chosen.key);
  element('next').disabled = !TOUR.includes(chosen);
  stop('');
  output.clear();
  setText(generated, '');
  // A new state has no history, so Undo cannot lead into another program.
  const extensions = [
    common('Source'),
    EditorView.lineWrapping,
    typing(run),
    following,
    tools ? language(tools.analyst) : [],
  ];
  source.setState(EditorState.create({ doc: text, extensions }));
  source.setTabFocusMode(true);
  refresh();
}

/** @param {Program} chosen */
function choose(chosen) {
  open(chosen, textOf(chosen));
  keep(chosen, textOf(chosen));
  setAddress();
}

/** A link only fills the editor: running is always the visitor's own choice. */
function openAddress() {
  const code = new URLSearchParams(location.hash.slice(1)).get('code');
  const last = lastOpened();
  if (code === null || code === textOf(last)) open(last, textOf(last));
  else open(linked(code), code);
}

async function share() {
  setAddress(sourceText());
  const isCopied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  element('share').textContent = isCopied ? 'Copied' : 'In the address bar';
}

element('programs').onchange = () => choose(programs[element('programs').selectedIndex]);
element('next').onclick = () => choose(programs[element('programs').selectedIndex + 1]);
element('reset').onclick = () => setText(source, program.original);
element('run').onclick = run;
element('stop').onclick = () => stop('stopped');
element('format').onclick = () => tools && format(tools.analyst, source);
element('share').onclick = share;
addEventListener('hashchange', openAddress);
openAddress();

try {
  tools = await loadCompiler();
  source.dispatch({ effects: StateEffect.appendConfig.of(language(tools.analyst)) });
  element('notice').hidden = true;
  refresh();
} catch (error) {
  const cause = error instanceof Error ? error.message : error;
  element('notice').className = 'error';
  element('notice').textContent =
    `The compiler could not be loaded (${cause}). Reload to try again.`;
}
