// The playground, started by its own command. Screenshots go to target/screenshots.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import test, { after } from 'node:test';
import { launch } from './chromium.mjs';

const root = path.join(import.meta.dirname, '../..');
const server = spawn(process.execPath, ['playground/start.mjs'], {
  cwd: root,
  env: { ...process.env, PORT: '0' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const [announcement] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
const [address] = /http:\S+/.exec(announcement);
const browser = await launch();
after(() => Promise.all([server.kill(), browser.close()]));

async function visit(code, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  page.setDefaultTimeout(15_000);
  page.requested = [];
  page.on('request', (request) => page.requested.push(request.url()));
  await page.goto(code === undefined ? address : `${address}#${new URLSearchParams({ code })}`);
  await page.waitForSelector('#examples option:nth-child(2)', { state: 'attached' });
  return page;
}
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const photograph = (page, name) =>
  page.screenshot({ path: path.join(root, `target/screenshots/${name}.png`) });

test('the JavaScript follows each key stroke, and errors are underlined with their help', async () => {
  const page = await visit('');
  await page.click('#source .cm-content');
  await page.keyboard.type("['😀', consle]");
  await shows(page, '#problems', 'did you mean `console`?');
  assert.equal(await page.textContent('.cm-lintRange-error'), 'consle');
  assert.ok(await page.isDisabled('#run'));
  await page.hover('.cm-lintRange-error');
  await shows(page, '.cm-tooltip', 'did you mean `console`?');
  await photograph(page, 'error');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('setTimeout(%, 5)');
  await shows(page, '#generated', 'setTimeout(function () {');
  assert.equal(await page.locator('.cm-lintRange-error').count(), 0);
});

test('words such as `switch` are coloured only where they are special', async () => {
  const page = await visit(
    'get: 1\nswitch get\n  case 1\n    debugger\nclass A\n  static get size()\n    return [...this]',
  );
  await shows(page, '#generated', 'debugger;');
  const coloured = await page.locator('#source .tok-keyword').allTextContents();
  assert.equal(coloured.join(' '), 'switch case debugger class static get return');
  assert.deepEqual(await page.locator('#source .tok-atom').allTextContents(), ['this']);
});

test('the cursor highlights its generated code', async () => {
  const page = await visit('first: 1\nconsole.log(first, Math.PI)');
  await page.click('#source .cm-content');
  await page.keyboard.press('Control+End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await shows(page, '.same-place', 'PI');
  assert.equal(
    (await page.locator('.same-line, .same-place').allTextContents()).join(''),
    'console.log(first, Math.PI);',
  );
});

test('every example compiles and runs, and nothing comes from another host', async () => {
  const page = await visit();
  const endings = {
    'A first tour': 'no coffee today',
    'Reading a file': 'needs Node',
    'Retrying in a loop': 'answer',
    Pipelines: '[ 0.3, 0.1, 0.2 ]',
    'Classes and promises': '24',
  };
  assert.deepEqual(
    (await page.locator('#examples option').allTextContents()).slice(1),
    Object.keys(endings),
  );
  for (const [title, ending] of Object.entries(endings)) {
    await page.selectOption('#examples', title);
    await page.click('#run');
    await shows(page, '#output', ending);
  }
  assert.deepEqual(
    page.requested.filter((url) => !url.replace('blob:', '').startsWith(address)),
    [],
  );
});

test('a link carries the program, which never runs by itself, and prints only text', async () => {
  const code = "console.log('<img src=x> é & 100%+')";
  const sender = await visit('');
  await sender.click('#source .cm-content');
  await sender.keyboard.insertText(code);
  await sender.click('#share');
  const page = await visit();
  await page.goto(sender.url());
  await page.reload();
  await shows(page, '#generated', 'é & 100%+');
  assert.deepEqual([page.workers().length, await page.textContent('#output')], [0, '']);
  await page.click('#run');
  await shows(page, '#output', '<img src=x> é & 100%+');
  assert.equal(await page.locator('#output *').count(), 0);
});

test('an endless program can be stopped', async () => {
  const page = await visit("while true\n    console.log('again')");
  const started = page.waitForEvent('worker');
  await page.click('#run');
  await shows(page, '#output', 'the rest of the output is not shown');
  await Promise.all([(await started).waitForEvent('close'), page.click('#stop')]);
  assert.ok(await page.isDisabled('#stop'));
});

test('it fits a phone and a desktop, in dark and light', async () => {
  const backgrounds = new Set();
  for (const [name, viewport] of Object.entries({
    phone: { width: 375, height: 720 },
    desktop: { width: 1280, height: 720 },
  })) {
    for (const colorScheme of ['light', 'dark']) {
      const page = await visit(undefined, { viewport, colorScheme });
      await page
        .locator('#source .cm-line', { hasText: 'setTimeout' })
        .click({ position: { x: 60, y: 8 } });
      await page.click('#run');
      await shows(page, '#output', 'no coffee today');
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), viewport.width);
      backgrounds.add(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
      await photograph(page, `${name}-${colorScheme}`);
    }
  }
  assert.equal(backgrounds.size, 2);
});
