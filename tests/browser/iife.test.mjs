// `--format iife` in a real page. ASYNCIFY names the compiler.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import { launch } from './chromium.mjs';

const source = `
name: ['</script><!-- <script>', /<\\/script>|[</script>]/.source] |: $
func later(%%)
    %
    return await Promise.resolve(name.join(' '))
export first: 1
export text: later(%%)
document.title: 'done'
`;

test('an inlined script leaks nothing, and its strings cannot end it', async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  for (const [flags, added] of [
    [['--format=iife'], ['first', 'text']],
    [['-p', 'my.app'], ['my']],
  ]) {
    const code = execFileSync(process.env.ASYNCIFY, flags, { input: source, encoding: 'utf8' });
    const page = await browser.newPage();
    const before = await page.evaluate('Object.keys(window)');
    await page.setContent(`<script>${code}</script>`);
    assert.equal(await page.title(), 'done');
    assert.deepEqual(
      (await page.evaluate('Object.keys(window)')).filter((name) => !before.includes(name)),
      added,
    );
    assert.equal(
      await page.evaluate('(window.my ? my.app : window).text'),
      '</script><!-- <script> <\\/script>|[</script>]',
    );
  }
});
