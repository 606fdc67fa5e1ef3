// Writing a program in the playground.
import assert from 'node:assert/strict';
import test from 'node:test';
import { photograph, shows, sourceOf, texts, typeAtEnd, visit } from './site.mjs';

test('the JavaScript follows each key stroke, and errors are underlined with their help', async () => {
  const page = await visit('');
  await typeAtEnd(page, "['😀', consle]");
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

test('a bracket that is left open is marked', async () => {
  const page = await visit('xs: [1, 2\nys: 3\nconsole.log(xs, ys)\n');
  assert.ok((await texts(page, '.cm-lintRange-error')).includes('['));
});

test('a fix is one click away', async () => {
  const page = await visit('x: 1\nconsole.log(x == 1)');
  await page.click('#problems button.small');
  assert.equal(await sourceOf(page), 'x: 1\nconsole.log(x = 1)');
  assert.deepEqual(await texts(page, '#problems li'), []);
});

test('the colours are those of the compiler', async () => {
  const page = await visit(
    "get: /'/g\nswitch get\n  case 1\n    debugger\nclass A\n  static get size()\n    return 'é😀'\n" +
      '  func load(%%)\n    setTimeout(%, 7 % 2)',
  );
  const coloured = async (kind) => (await texts(page, `#source .tok-${kind}`)).join(' ');
  assert.equal(await coloured('keyword'), 'switch case debugger class static get return func %%');
  assert.equal(await coloured('regexp'), "/'/g");
  assert.equal(await coloured('string'), "'é😀'");
  assert.equal(await coloured('wait'), '%');
  assert.match(await coloured('method'), /load/);
});

test('the cursor highlights its generated code, on any header too', async () => {
  const page = await visit('first: 1\nconsole.log(first, Math.PI)');
  await typeAtEnd(page, '');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await shows(page, '.same-place', 'PI');
  assert.equal(
    (await texts(page, '.same-line, .same-place')).join(''),
    'console.log(first, Math.PI);',
  );

  const headers = await visit(
    'class A\n    ctor(one)\n        0\n    func m(two, %%)\n        return 1\n    set s(three)\n' +
      '        this.t: 1\n    static func e(four)\nfunc f(five)\n    return 2\n',
  );
  for (const name of ['one', 'two', 'three', 'four', 'five']) {
    await headers.locator('#source .cm-line', { hasText: name }).click();
    await shows(headers, '.same-line, .same-place', name);
  }
});

test('names are completed with their placeholder, and described', async () => {
  const page = await visit('## Reads <b>one</b>.\nfunc loadUser(id, %%)\n    return id\n');
  await typeAtEnd(page, 'loadU');
  await shows(page, '.cm-tooltip-autocomplete', 'loadUser');
  await photograph(page, 'completion');
  await page.keyboard.press('Tab');
  await page.keyboard.type('7');
  assert.match(await sourceOf(page), /\nloadUser\(7, %%\)$/);
  await page.locator('#source .tok-function').last().hover();
  await shows(page, '.description', 'Reads <b>one</b>.');
});

test('Format lays the program out', async () => {
  const page = await visit('if  1<2\n  console.log( 1,2 )\n');
  await page.click('#format');
  assert.equal(await sourceOf(page), 'if 1 < 2\n    console.log(1, 2)\n');
});

test('Enter indents after a header, also after a whole name', async () => {
  const page = await visit('');
  await typeAtEnd(page, 'count: 3\nfunc f()\nfor i range count');
  await shows(page, '.cm-tooltip-autocomplete', 'count');
  await page.keyboard.type('\nreturn i\n[1] |:\n$');
  assert.equal(
    await sourceOf(page),
    'count: 3\nfunc f()\n    for i range count\n        return i\n    [1] |:\n        $',
  );
});

test('Tab leads past the editors, and indents once one has typed', async () => {
  const page = await visit('x: 1');
  const focused = () => page.evaluate("document.activeElement.getAttribute('aria-label')");
  const stops = [];
  while (stops.at(-1) !== 'Output' && stops.length < 20) {
    await page.keyboard.press('Tab');
    stops.push(await focused());
    if (stops.at(-1) !== 'Source') continue;
    await page.waitForSelector('#source .cm-focused');
    const outline =
      "getComputedStyle(document.querySelector('.cm-focused'), '::after').borderTopWidth";
    assert.equal(await page.evaluate(outline), '2px');
  }
  assert.deepEqual(stops.slice(-3), ['Source', 'JavaScript', 'Output']);
  assert.equal(await sourceOf(page), 'x: 1');

  await typeAtEnd(page, '\n');
  await page.keyboard.press('Tab');
  assert.equal(await sourceOf(page), 'x: 1\n    ');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  assert.equal(await focused(), 'JavaScript');
});
