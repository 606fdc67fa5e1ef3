// A project on disk, and the server that ASYNCIFY names, as an editor drives it.
import assert from 'node:assert/strict';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Client } from '../support/client.mjs';
import { project } from '../support/project.mjs';

const LINE_END = /(?<=\n|\r(?!\n))/;

export function positionOf(text, offset) {
  const lines = (text.slice(0, offset) + '|').split(LINE_END);
  return { line: lines.length - 1, character: lines.at(-1).length - 1 };
}

export function offsetOf(text, { line, character }) {
  const lines = (text + '|').split(LINE_END);
  assert.ok(character < lines[line].length, 'a place is outside its line');
  return lines.slice(0, line).join('').length + character;
}

export function applied(text, edits) {
  const placed = edits.map(({ range, newText }) => ({
    start: offsetOf(text, range.start),
    end: offsetOf(text, range.end),
    newText,
  }));
  for (const { start, end, newText } of placed.sort((a, b) => b.start - a.start))
    text = text.slice(0, start) + newText + text.slice(end);
  return text;
}

export async function session(t, files, { flags = [], capabilities, prepare } = {}) {
  const client = new Client([process.env.ASYNCIFY, 'lsp', ...flags]);
  t.after(() => client.child.kill());
  const disk = project(t, files);
  prepare?.(disk);
  const server = await client.start(disk.at(''), capabilities);
  const open = new Map();
  let version = 0;

  const uri = (name) => pathToFileURL(disk.at(name)).href;
  const nameOf = (link) => path.relative(disk.at(''), fileURLToPath(link));
  const text = (name) => open.get(name) ?? disk.read(name).replace(/^\ufeff/, '');
  const slice = (name, { start, end }) =>
    text(name).slice(offsetOf(text(name), start), offsetOf(text(name), end));

  function type(name, typed = text(name)) {
    const textDocument = { uri: uri(name), version: ++version };
    if (open.has(name))
      client.notify('textDocument/didChange', { textDocument, contentChanges: [{ text: typed }] });
    else client.notify('textDocument/didOpen', { textDocument: { ...textDocument, text: typed } });
    open.set(name, typed);
  }

  // `place` is a part of the file's text, with a `§` for the cursor.
  function ask(method, name, place, more) {
    const start = place ? text(name).indexOf(place.replace('§', '')) : 0;
    assert.ok(start >= 0, place);
    const position = positionOf(text(name), start + (place?.indexOf('§') ?? 0));
    const params = { textDocument: { uri: uri(name) }, position, ...more };
    return client.request(
      method.startsWith('asyncify/') ? method : `textDocument/${method}`,
      params,
    );
  }

  return {
    ...disk,
    client,
    server,
    uri,
    nameOf,
    text,
    slice,
    type,
    ask,
    close(name) {
      client.notify('textDocument/didClose', { textDocument: { uri: uri(name) } });
      open.delete(name);
    },
    // Types a text with a `§`, and asks there.
    askWhileTyping(method, name, typed, more) {
      type(name, typed.replace('§', ''));
      return ask(method, name, typed, more);
    },
    // `file:line word`
    show: ({ uri, range }) => `${nameOf(uri)}:${range.start.line + 1} ${slice(nameOf(uri), range)}`,
    // The texts that a workspace edit leaves.
    after: ({ changes }) =>
      Object.fromEntries(
        Object.entries(changes).map(([link, edits]) => [
          nameOf(link),
          applied(text(nameOf(link)), edits),
        ]),
      ),
    codes: (name) => client.diagnostics.get(uri(name))?.map(({ code }) => code),
  };
}
