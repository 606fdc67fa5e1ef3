// The playground, started by its own command. Screenshots go to target/screenshots.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { after, afterEach } from 'node:test';
import { launch } from './chromium.mjs';

export const root = path.join(import.meta.dirname, '../..');
const server = spawn(process.execPath, ['playground/start.mjs'], {
  cwd: root,
  env: { ...process.env, PORT: '0' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const [announcement] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
export const [address] = /http:\S+/.exec(announcement);
const browser = await launch();
const faults = [];
after(() => Promise.all([server.kill(), browser.close()]));
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  if (faults.length > 0) throw faults.splice(0)[0];
});

export async function newPage(options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  page.setDefaultTimeout(15_000);
  page.requested = [];
  page.on('request', (request) => page.requested.push(request.url()));
  page.on('pageerror', (error) => faults.push(error));
  return page;
}

export const loaded = (page) => page.waitForSelector('#notice', { state: 'hidden' });

export async function visit(code, options) {
  const page = await newPage(options);
  await page.goto(code === undefined ? address : `${address}#${new URLSearchParams({ code })}`);
  await loaded(page);
  return page;
}

export const shows = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor();

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const sourceOf = async (page) => (await texts(page, '#source .cm-line')).join('\n');

export async function typeAtEnd(page, text) {
  await page.click('#source .cm-content');
  await page.keyboard.press('Control+End');
  await page.keyboard.type(text);
}

// Gives the output, once the program has come to that state.
export async function run(page, state = 'finished') {
  await page.click('#run');
  await shows(page, '#state', state);
  await page.evaluate('new Promise(requestAnimationFrame)');
  return page.textContent('#output');
}

export const photograph = (page, name) =>
  page.screenshot({ path: path.join(root, `target/screenshots/${name}.png`) });
