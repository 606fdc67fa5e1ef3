// The playground's page: its programs, its links, its loading and its layout.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import {
  address,
  loaded,
  newPage,
  photograph,
  root,
  run,
  shows,
  sourceOf,
  texts,
  typeAtEnd,
  visit,
} from './site.mjs';

async function reloaded(page) {
  await page.reload();
  await loaded(page);
  return sourceOf(page);
}

test('what is typed outlasts a reload, another example and a link', async () => {
  const page = await visit();
  const original = await sourceOf(page);
  await page.click('#source .cm-content');
  await page.keyboard.press('Control+z');
  assert.equal(await sourceOf(page), original);

  await typeAtEnd(page, '# mine');
  assert.equal(await reloaded(page), `${original}# mine`);
  await page.click('#share');
  await typeAtEnd(page, ' too');
  assert.equal(await reloaded(page), `${original}# mine too`);

  await page.selectOption('#programs', { index: 3 });
  await page.goto(`${address}#code=0`);
  await typeAtEnd(page, ' # linked');
  await page.goto(`${address}#code=0`);
  await typeAtEnd(page, ' # again');
  await page.selectOption('#programs', { index: 0 });
  assert.equal(await sourceOf(page), `${original}# mine too`);
  await page.click('#reset');
  assert.equal(await sourceOf(page), original);
  await page.click('#source .cm-content');
  await page.keyboard.press('Control+z');
  assert.equal(await sourceOf(page), `${original}# mine too`);

  const linked = [];
  for (const index of [11, 12]) {
    await page.selectOption('#programs', { index });
    linked.push(await sourceOf(page));
  }
  assert.deepEqual(linked, ['0 # linked', '0 # again']);
});

test('in a browser that stores nothing, the address keeps it', async () => {
  const page = await newPage();
  await page.addInitScript("Object.defineProperty(window, 'localStorage', {get() { throw 1; }})");
  await page.goto(`${address}#code=0`);
  await loaded(page);
  await typeAtEnd(page, ' # kept');
  assert.equal(await reloaded(page), '0 # kept');
});

test('Down on the closed menu moves through the examples', async () => {
  const page = await visit();
  await page.focus('#programs');
  for (const title of ['Write a function', 'Catch an error', 'Wait in a loop']) {
    await page.keyboard.press('ArrowDown');
    await shows(page, '#source', title);
  }
});

test('a link carries the program, which never runs by itself, and prints only text', async () => {
  const code = "console.log('<img src=x> é & 100%+')";
  const sender = await visit('');
  await sender.click('#source .cm-content');
  await sender.keyboard.insertText(code);
  await sender.click('#share');
  const page = await newPage();
  await page.goto(sender.url());
  await shows(page, '#generated', 'é & 100%+');
  assert.deepEqual([page.workers().length, await page.textContent('#output')], [0, '']);
  assert.equal(await run(page), '<img src=x> é & 100%+\n');
  assert.equal(await page.locator('#output *').count(), 0);
});

test('a link of the first release opens', async () => {
  const page = await newPage();
  await page.goto(
    `${address}#code=setTimeout%28%25%2C+1%29%0Aconsole.log%28%27%C3%A9+%2B%27%29%0A`,
  );
  await loaded(page);
  assert.equal(await sourceOf(page), "setTimeout(%, 1)\nconsole.log('é +')\n");
  assert.equal(await run(page), 'é +\n');
});

test('a compiler that is slow to come, or never does, is said to be so', async () => {
  const slow = await newPage();
  const held = new Promise((resolve) => slow.route('**/*.wasm', resolve));
  await slow.goto(address, { waitUntil: 'commit' });
  await shows(slow, '#source', 'Wait for a callback');
  await shows(slow, '#notice', 'Loading');
  await typeAtEnd(slow, "console.log('early')");
  await (await held).continue();
  assert.match(await run(slow), /early\n$/);

  for (const refuse of [(route) => route.abort(), (route) => route.fulfill({ status: 404 })]) {
    const page = await newPage();
    await page.route('**/*.wasm', refuse);
    await page.goto(address);
    await shows(page, '#notice', 'could not be loaded');
    assert.ok(await page.isDisabled('#run'));
  }
});

test('the page links to the docs, and each of their links leads somewhere', async () => {
  const page = await visit();
  await page.click('header >> text=Tutorial');
  assert.deepEqual(await texts(page, 'h1'), ['Tutorial']);
  await photograph(page, 'tutorial');
  const folder = path.join(root, 'target/playground/docs');
  const read = (name) => fs.readFileSync(path.join(folder, name), 'utf8');
  for (const name of fs.readdirSync(folder).filter((each) => each.endsWith('.html'))) {
    for (const [link, file, anchor] of read(name).matchAll(
      /(?:<a href|<img src)="([^"#]*)#?([^"]*)"/g,
    ))
      assert.ok(read(file || name).includes(anchor && `id="${anchor}"`), `${name}: ${link}`);
  }
});

test('warnings leave the output of a phone readable', async () => {
  const warned = Array.from({ length: 6 }, () => 'if x\n    x: 2\n').join('');
  const viewport = { width: 390, height: 720 };
  const page = await visit(`x: 1\n${warned}for i range 9\n    console.log(i)`, { viewport });
  await run(page);
  await photograph(page, 'phone-warnings');
  assert.equal(await page.locator('#problems .warning').count(), 6);
  assert.ok((await page.locator('#output').boundingBox()).height > 6 * 20);
});

test('it fits a phone and a desktop, in dark and light', async () => {
  const backgrounds = new Set();
  for (const [name, viewport] of Object.entries({
    phone: { width: 375, height: 720 },
    desktop: { width: 1280, height: 720 },
  })) {
    for (const colorScheme of ['light', 'dark']) {
      const page = await visit(undefined, { viewport, colorScheme });
      await page.selectOption('#programs', '10. Cancel what takes too long');
      await page
        .locator('#source .cm-line', { hasText: 'setTimeout' })
        .click({ position: { x: 120, y: 8 } });
      await run(page);
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), viewport.width);
      backgrounds.add(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
      await photograph(page, `${name}-${colorScheme}`);
    }
  }
  assert.equal(backgrounds.size, 2);
});
