// Ties the page together.
import { decode } from '@jridgewell/sourcemap-codec';
import { CompileError, Compiler } from '../npm/lib/core.cjs';
import { generatedEditor, markGenerated, setText, sourceEditor, underline } from './editors.mjs';
import { runInWorker } from './runner.mjs';

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);

const { compile } = new Compiler(
  await WebAssembly.compile(await (await fetch('asyncify.wasm')).arrayBuffer()),
  {
    identify() {
      throw new Error('the playground has only this one file');
    },
  },
);

/** @type {{code: string, segments: number[][][]} | undefined} Absent while the source has errors. */
let compiled;
let stopProgram = () => {};

const generated = generatedEditor(element('generated'));
const source = sourceEditor(
  element('source'),
  ({ docChanged, selectionSet }) => {
    // An editor cannot be changed while it is telling of a change.
    if (docChanged || selectionSet) queueMicrotask(() => refresh(docChanged));
  },
  run,
);

/** @param {boolean} isEdited */
function refresh(isEdited) {
  if (isEdited) recompile();
  const { doc, selection } = source.state;
  const line = doc.lineAt(selection.main.head);
  markGenerated(
    generated,
    compiled?.segments ?? [],
    line.number - 1,
    selection.main.head - line.from,
  );
}

function recompile() {
  let diagnostics;
  try {
    const { code, map, warnings } = compile(source.state.doc.toString(), {
      filename: 'main.fs',
      sourceMap: true,
    });
    [compiled, diagnostics] = [{ code, segments: decode(map?.mappings ?? '') }, warnings];
    setText(generated, code);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    [compiled, diagnostics] = [undefined, error.diagnostics];
  }
  underline(source, diagnostics);
  element('problems').textContent = diagnostics
    .map(
      ({ line, column, severity, message, help }) =>
        `${line}:${column} ${severity}: ${message}${help ? ` (${help})` : ''}`,
    )
    .join('\n');
  element('stale').hidden = Boolean(compiled);
  element('run').disabled = !compiled;
  element('share').textContent = 'Copy link';
}

function stop() {
  stopProgram();
  element('stop').disabled = true;
}

function run() {
  if (!compiled) return;
  stop();
  const output = element('output');
  output.replaceChildren();
  element('stop').disabled = false;
  stopProgram = runInWorker(compiled.code, (text) => {
    output.append(text);
    requestAnimationFrame(() => (output.scrollTop = output.scrollHeight));
  });
}

/** @param {string} text */
function open(text) {
  stop();
  element('output').replaceChildren();
  setText(source, text);
  source.dispatch({ selection: { anchor: 0 } });
  recompile();
}

/** A link only fills the editor: running is always the visitor's own choice. */
function openLink() {
  open(new URLSearchParams(location.hash.slice(1)).get('code') ?? Object.values(EXAMPLES)[0]);
}

async function share() {
  history.replaceState(null, '', `#${new URLSearchParams({ code: source.state.doc.toString() })}`);
  const isCopied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  element('share').textContent = isCopied ? 'Copied' : 'In the address bar';
}

const menu = element('examples');
menu.append(...Object.keys(EXAMPLES).map((title) => new Option(title)));
menu.onchange = () => {
  open(EXAMPLES[menu.value]);
  menu.value = '';
};
element('run').onclick = run;
element('stop').onclick = stop;
element('share').onclick = share;
addEventListener('hashchange', openLink);
openLink();
