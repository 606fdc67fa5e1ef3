// The packed extension, installed in code-server and used through Chromium. The screenshots go to
// target/screenshots.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, afterEach, test } from 'node:test';
import { launch } from '../browser/chromium.mjs';
import { withTypeScript } from '../support/project.mjs';
import { until } from '../support/until.mjs';
import { root, vsix } from './extension.mjs';

const FILES = {
  'files.fs': `import fs from 'node:fs'

## How many bytes a file has.
export func sizeOf(file, %%)
    return fs.stat(file, %%).size
`,
  'main.fs': `import fs from 'node:fs'
import {sizeOf} from './files.fs'

## The names in a folder, each with its size.
func listing(folder, %%)
    names: fs.readdir(folder, %%) |? $.endsWith('.fs')
    return names limit 4 |&
        size: sizeOf(\`\${folder}/\${$}\`, %%) within 60_000
        {name: $, size}

entries: listing('.', %%)
console.log(entries.length, 'files')
`,
};

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'vscode-')));
const at = (name) => path.join(scratch, name);
const settings = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
};
for (const folder of ['project', 'data/User']) fs.mkdirSync(at(folder), { recursive: true });
for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(at(`project/${name}`), text);
withTypeScript({ at: (name) => at(`project/${name}`) });
fs.writeFileSync(at('data/User/settings.json'), JSON.stringify(settings));

const programs = path.join(root, 'target/editors/code-server/bin');
const env = { ...process.env, PATH: programs + path.delimiter + process.env.PATH };
// No gallery is asked for anything.
Object.assign(env, {
  EXTENSIONS_GALLERY: '{}',
  XDG_DATA_HOME: at('share'),
  NODE_TEST_CONTEXT: undefined,
});
const flags = [
  '--config',
  at('config.yaml'),
  '--user-data-dir',
  at('data'),
  '--extensions-dir',
  at('extensions'),
];
execFileSync('code-server', [...flags, '--install-extension', vsix], { env, stdio: 'pipe' });
flags.push('--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-workspace-trust');
flags.push('--disable-telemetry', '--disable-update-check');
const server = spawn('code-server', flags, { env, detached: true });
let log = '';
server.stdout.on('data', (text) => (log += text));
await until(() => /listening on http/.test(log));

const browser = await launch();
after(async () => {
  await browser.close();
  process.kill(-server.pid);
  await once(server, 'exit');
  fs.rmSync(scratch, { recursive: true, maxRetries: 10 });
});
const page = await browser.newPage({ viewport: { width: 1280, height: 640 } });
page.setDefaultTimeout(60_000);
await page.goto(`${/listening on (http\S+)/.exec(log)[1]}?folder=${at('project')}`);

const { keyboard } = page;
const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const shoot = (name) =>
  page.screenshot({ path: path.join(root, `target/screenshots/vscode-${name}.png`) });
const saved = (name) => fs.readFileSync(at(`project/${name}`), 'utf8');
afterEach(({ name }) => shoot(`after-${name.split(/\W/)[0]}`));

async function quickInput(text, row) {
  await keyboard.press('Control+P');
  await page.locator('.quick-input-box input').fill(text);
  await sees('.quick-input-list .monaco-list-row.focused', row);
  await keyboard.press('Enter');
  await page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
}
const command = (title) => quickInput(`>${title}`, title);
const goTo = (line, column) => quickInput(`:${line}:${column}`, String(line));

test('colours: a .fs file is asyncify, and its waits stand out', async () => {
  await page.locator('.explorer-item', { hasText: 'main.fs' }).dblclick();
  await sees('#status\\.editor\\.mode', 'asyncify');
  const waits = page.locator('.view-line span.mtkb');
  await until(
    async () => (await waits.allTextContents()).sort().join(' ') === '%% %% %% within |&',
  );
});

test('hover, definition and references', async () => {
  await goTo(8, 17);
  await command('Show or Focus Hover');
  await sees('.monaco-hover', 'How many bytes a file has.');
  await shoot('hover');
  await keyboard.press('Escape');
  await command('Go to Definition');
  await sees('.tab.active', 'files.fs');
  await until(
    () => page.locator('.peekview-title', { hasText: 'References (3)' }).isVisible(),
    () => keyboard.press('Shift+F12'),
  );
  await shoot('references');
  await keyboard.press('Escape');
});

test('symbols and folding', async () => {
  await quickInput('#listing', 'listing');
  await sees('.tab.active', 'main.fs');
  await quickInput('@entries', 'entries');
  await sees('#status\\.editor\\.selection', 'Ln 11');
  await command('Fold All');
  await page.locator('.view-line', { hasText: 'readdir' }).waitFor({ state: 'detached' });
  await shoot('folded');
  await command('Unfold All');
});

test('typing: indentation, completion, signatures, a fix and formatting', async () => {
  await goTo(13, 1);
  await keyboard.type('if 1==1\n', { delay: 30 });
  await keyboard.type('sizeO', { delay: 60 });
  await sees('.suggest-widget .monaco-list-row.focused', 'sizeOf');
  await shoot('completion');
  await keyboard.press('Enter');
  await sees('.view-line', 'sizeOf(file, %%)');
  await keyboard.type("'.");
  await command('Trigger Parameter Hints');
  await sees('.parameter-hints-widget .parameter.active', 'file');
  await shoot('signature');
  await keyboard.press('Escape');

  await page.locator('.squiggly-error').waitFor();
  await goTo(13, 5);
  await keyboard.press('Control+.');
  await sees('.action-widget .monaco-list-row', 'Change `==` to `=`');
  await shoot('fix');
  await keyboard.press('Enter');
  await page.locator('.squiggly-error').waitFor({ state: 'detached' });
  await command('Format Document');
  await sees('.view-line', 'if 1 = 1');
  await keyboard.press('Control+S');
  // The editor empties the file before it writes it.
  await until(() => ![FILES['main.fs'], ''].includes(saved('main.fs')));
  assert.equal(saved('main.fs'), `${FILES['main.fs']}if 1 = 1\n    sizeOf('.', %%)\n`);
});

test('types: the members of what a wait gives, and an error', async () => {
  await keyboard.press('Control+End');
  await keyboard.type("fs.stat('.', %%).is", { delay: 60 });
  await sees('.suggest-widget .monaco-list-row', 'isDirectory');
  await shoot('members');
  await keyboard.type('Folder');
  await keyboard.press('Escape');
  await until(
    () => page.locator('.marker-widget', { hasText: "does not exist on type 'Stats'" }).isVisible(),
    () => keyboard.press('Alt+F8'),
  );
  await shoot('type-error');
  await keyboard.press('Escape');
  await command('File: Revert File');
});

test('rename, in both files', async () => {
  await goTo(8, 17);
  await keyboard.press('F2');
  await page.locator('.rename-box input:focus').fill('bytesIn');
  await keyboard.press('Enter');
  await sees('.view-line', 'import {bytesIn}');
  await command('File: Save All Files');
  await until(() => saved('files.fs').includes('export func bytesIn('));
});

test('JavaScript beside the source follows the typing', async () => {
  await command('Show the Generated JavaScript');
  await sees('.view-line', 'Generated by asyncify');
  await command('View: Toggle Primary Side Bar Visibility');
  await goTo(8, 17);
  await command('Show or Focus Hover');
  await sees('.monaco-hover', 'How many bytes a file has.');
  await shoot('beside');
  await keyboard.press('Escape');
  await goTo(3, 1);
  await keyboard.type(')');
  await sees('.view-line', '// Out of date');
  await keyboard.press('Backspace');
  await sees('.view-line', 'Generated by asyncify');
  await keyboard.press('Control+S');
  await command('View: Close Editors in Other Groups');
});

async function stoppedAt() {
  const top = page.locator('.debug-call-stack .stack-frame').first();
  const parts = await top.locator('.file-name, .line-number').allTextContents();
  return parts.join(' ').replace(/:\d+$/, '');
}

test('breakpoints stop on source lines, before a wait and after one', async () => {
  await quickInput('files.fs', 'files.fs');
  await goTo(5, 1);
  await keyboard.press('F9');
  await quickInput('main.fs', 'main.fs');
  for (const line of [11, 12]) {
    await goTo(line, 1);
    await keyboard.press('F9');
  }
  await keyboard.press('F5');
  // Two files are listed, and the last line of the program asks once more.
  for (const place of ['main.fs 11', 'files.fs 5', 'files.fs 5', 'main.fs 12', 'files.fs 5']) {
    const isThere = async () => (await stoppedAt()) === place;
    await until(isThere).catch(async () => assert.equal(await stoppedAt(), place));
    await shoot(`stopped-${place.replace(' ', '-')}`);
    await keyboard.press('F5');
    // The stack is cleared, or at once replaced.
    await page.waitForTimeout(1000);
  }
  await sees('.repl', '2 files');
});
