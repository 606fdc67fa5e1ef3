// The formatter beside Prettier, the check of types, and how soon the language server answers.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '../tests/support/client.mjs';
import { application } from './support/application.mjs';
import { asyncify, compare, machine, median, root, scratch, table } from './support/harness.mjs';

execFileSync(process.execPath, [path.join(root, 'npm/build.mjs')], { stdio: 'inherit' });
const commands = {
  Native: [asyncify],
  npm: [process.execPath, path.join(root, 'npm/bin/asyncify.cjs')],
};

function formatting() {
  const twins = application(11, (bytes) => bytes >= 1e6);
  // Neither tool finds its work done.
  const untidy = (/** @type {string} */ text) => text.replaceAll(', ', ',  ');
  const [source, twin] = [scratch('fmt.fs', untidy(twins.fs)), scratch('fmt.js', untidy(twins.js))];
  const prettier = [process.execPath, path.join(root, 'node_modules/prettier/bin/prettier.cjs')];
  const costs = compare(
    {
      '`asyncify fmt`': { command: [...commands.Native, 'fmt'], stdin: source },
      "The npm command's `fmt`": { command: [...commands.npm, 'fmt'], stdin: source },
      Prettier: { command: [...prettier, '--parser', 'babel'], stdin: twin },
    },
    5,
  );
  table(
    ['1 MB', 'Wall ms', 'Peak MiB', 'Prettier ÷ this'],
    Object.entries(costs).map(([name, { wall, memory }]) => [
      name,
      ...[wall, memory].map((figure) => figure.toFixed(0)),
      (costs.Prettier.wall / wall).toFixed(1),
    ]),
  );
}

/** 1,000 files of 100 lines. Each imports three others, and all import one. */
function writeProject() {
  for (let index = 0; index < 1000; index++) {
    const others = index ? [0, index >> 1, index >> 2, index - 1] : [];
    const imports = [...new Set(others)].map(
      (other) => `import {shared${other}} from '../${other % 20}/${other}.fs'\n`,
    );
    const own = `export func shared${index}(id, %%)\n    return id\n`;
    const body = application(index, (_, lines) => lines >= 100).fs;
    scratch(`editing/${index % 20}/${index}.fs`, imports.join('') + body + own);
  }
  return path.join(root, 'target/bench/editing');
}

/** @param {() => Promise<unknown>} work */
async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * @param {string[]} command
 * @param {string} folder
 */
async function opening(command, folder) {
  const flags = ['--no-types'];
  const start = performance.now();
  const client = new Client([...command, 'lsp', ...flags]);
  await client.start(folder);
  // This is answered once every file is checked.
  await client.request('workspace/symbol', { query: 'shared999' });
  const time = performance.now() - start;
  const status = fs.readFileSync(`/proc/${client.child.pid}/status`, 'utf8');
  const memory = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024;
  const textDocument = { uri: pathToFileURL(path.join(folder, '0/0.fs')).href };
  const lines = fs.readFileSync(path.join(folder, '0/0.fs'), 'utf8').split('\n');
  const position = { line: lines.length - 3, character: 'export func s'.length };
  const renaming = await timed(() =>
    client.request('textDocument/rename', { textDocument, position, newName: 'common' }),
  );
  await client.stop();
  return { time, memory, renaming };
}

const REQUESTS = [
  ...['completion', 'signatureHelp', 'hover', 'definition', 'references', 'documentHighlight'],
  ...['documentSymbol', 'foldingRange', 'semanticTokens/full', 'formatting'],
];

/**
 * Types a line again and again in the middle of a long file, and asks after each letter.
 * @param {string[]} command
 * @param {string} folder
 * @param {string[]} flags
 */
async function typing(command, folder, flags = ['--no-types']) {
  const client = new Client([...command, 'lsp', ...flags]);
  await client.start(folder);
  await client.request('workspace/symbol', { query: 'shared999' });
  const lines = application(7, (_, count) => count >= 5000).fs.split('\n');
  const line = lines.findIndex((text, index) => index > 2500 && text === '');
  const textDocument = { uri: pathToFileURL(path.join(folder, 'long.fs')).href };
  const text = `${lines.join('\n')}import {shared0} from './0/0.fs'\n`;
  client.notify('textDocument/didOpen', { textDocument: { ...textDocument, text } });
  await once(client, 'textDocument/publishDiagnostics');

  const typed = '    logger.info(shared0(store.id, %%))';
  /** @type {Record<string, number[]>} */
  const times = {};
  for (const name of ['diagnostics', ...REQUESTS]) {
    times[name] = [];
    for (let length = 1; length <= typed.length; length++) {
      const range = { start: { line, character: 0 }, end: { line, character: typed.length } };
      const contentChanges = [{ range, text: typed.slice(0, length) }];
      const position = { line, character: length };
      const published = once(client, 'textDocument/publishDiagnostics');
      const answer = () => {
        client.notify('textDocument/didChange', { textDocument, contentChanges });
        if (name === 'diagnostics') return published;
        return client.request(`textDocument/${name}`, { textDocument, position, context: {} });
      };
      times[name].push(await timed(answer));
      await published;
    }
  }
  await client.stop();
  return times;
}

function typeChecking() {
  const inputs = {
    '`examples/notes-service`': path.join(root, 'examples/notes-service'),
    'One file of 5,000 lines': scratch(
      'typed/long.fs',
      application(7, (_, lines) => lines >= 5000).fs,
    ),
  };
  scratch(
    'typed/platform.d.ts',
    'export const store: any, services: any, cache: any, logger: any;',
  );
  const rows = Object.entries(inputs).map(([name, input]) => {
    const runs = Object.entries(commands).map(([way, command]) => [
      way,
      { command: [...command, 'check', '--types', input] },
    ]);
    const costs = compare(Object.fromEntries(runs), 5);
    return [name, ...Object.values(costs).map(({ wall }) => wall.toFixed(0))];
  });
  table(['`check --types`', 'Native, wall ms', 'npm, wall ms'], rows);
}

console.log(`${machine}\n`);
formatting();
typeChecking();
const folder = writeProject();

const rows = [];
for (const [name, command] of Object.entries(commands)) {
  /** @type {Awaited<ReturnType<typeof opening>>[]} */
  const rounds = [];
  while (rounds.length < 5) rounds.push(await opening(command, folder));
  const keys = /** @type {const} */ (['time', 'memory', 'renaming']);
  rows.push([name, ...keys.map((key) => median(rounds.map((round) => round[key])).toFixed(0))]);
}
table(['1,000 files', 'All checked, ms', 'Peak MiB', 'A rename in all, ms'], rows);

const native = await typing(commands.Native, folder);
const npm = await typing(commands.npm, folder);
const typed = await typing(commands.Native, folder, []);
/** @param {number[]} times */
const cell = (times) => `${median(times).toFixed(1)} (${Math.max(...times).toFixed(0)})`;
table(
  [
    'After an edit of 5,000 lines',
    'Native, ms (slowest)',
    'npm, ms (slowest)',
    'Native with types',
  ],
  Object.keys(native).map((name) => [name, cell(native[name]), cell(npm[name]), cell(typed[name])]),
);
