// The README and the docs as pages of the playground's site.
import fs from 'node:fs';
import path from 'node:path';
import { Marked } from 'marked';

/** @param {string} text As the docs' own links spell a heading. */
const anchor = (text) =>
  text
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

/**
 * The site has only the docs, so a link to another file of the project leads nowhere.
 * @param {string} target
 */
function onSite(target) {
  const own = target.replace(/^docs\//, '').replace('../README.md', 'index.md');
  return /^([a-z-]+\.\w+)?(#|$)/.test(own) ? own.replace(/\.md(?=#|$)/, '.html') : undefined;
}

const markdown = new Marked({
  walkTokens(token) {
    if (token.type === 'image' || token.type === 'link') token.href = onSite(token.href) ?? '';
  },
  renderer: {
    heading({ tokens, depth, text }) {
      return `<h${depth} id="${anchor(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link({ href, tokens }) {
      return href ? false : this.parser.parseInline(tokens);
    },
  },
});

/** @param {string} text */
const page = (text) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${/^# ([\w ]+)/.exec(text)?.[1]} · asyncify</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../style.css">
<article>
<p><a href="../index.html">Playground</a> · <a href="index.html">All pages</a></p>
${markdown.parse(text)}
</article>
</html>
`;

/**
 * @param {string} root The project's folder.
 * @param {string} folder
 */
export function writeManual(root, folder) {
  fs.mkdirSync(folder, { recursive: true });
  /** @type {(source: string, name: string) => void} */
  const render = (source, name) =>
    fs.writeFileSync(path.join(folder, `${name}.html`), page(fs.readFileSync(source, 'utf8')));
  render(path.join(root, 'README.md'), 'index');
  for (const name of fs.readdirSync(path.join(root, 'docs'))) {
    const source = path.join(root, 'docs', name);
    if (name.endsWith('.md')) render(source, path.basename(name, '.md'));
    else fs.copyFileSync(source, path.join(folder, name));
  }
}
