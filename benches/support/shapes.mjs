// Inputs of unusual shapes. Each maker takes a size in bytes.
import { application } from './application.mjs';

/**
 * @param {number} bytes
 * @param {(index: number) => string} piece
 */
function repeated(bytes, piece) {
  let text = '';
  for (let index = 0; text.length < bytes; index++) text += piece(index);
  return text;
}

/** @param {number} bytes */
export const main = (bytes) => application(1, (size) => size >= bytes).fs;

/** @type {(depth: number, indent?: string) => string} */
const nested = (depth, indent = '') =>
  depth
    ? `${indent}describe('level ${depth}', (context):\n${nested(depth - 1, `${indent}  `)}${indent})\n`
    : `${indent}console.log(context)\n`;

/** @type {Record<string, (bytes: number) => string>} */
export const SHAPES = {
  Classes: (bytes) =>
    'class Base\n' +
    repeated(
      bytes,
      (i) =>
        `class Shape${i}: Base\n    ctor(width, height) super(width)\n        this.height: height\n    func area()\n        return this.width * this.height\n    func save(store, %%)\n        return super.save(store, %%)\n`,
    ),
  'Blocks 40 deep in brackets': (bytes) => `extern describe\n${repeated(bytes, () => nested(40))}`,
  'One long line': (bytes) =>
    `total: 0\nconsole.log([${repeated(bytes, (i) => `Math.max(total, ${i}) + total * 2, `)}])\n`,
  'Data literals': (bytes) =>
    `rows: [\n${repeated(bytes, (i) => `    {id: ${i}, name: 'row ${i}', tags: ['a', 'b'], point: [${i % 90}.5, -${i % 7}]},\n`)}]\n`,
  'Small numbers': (bytes) => `samples: [${repeated(bytes, (i) => `${i % 250}, `)}]\n`,
  'Mostly comments': (bytes) =>
    repeated(
      bytes,
      (i) =>
        `${'# A line of explanation, which is longer than the code that it explains.\n'.repeat(9)}value${i}: ${i}\n`,
    ),
  'Non-ASCII text': (bytes) =>
    repeated(
      bytes / 1.8,
      (i) => `größe${i}: '日本語のテキスト ${i} 😀'\n名前${i}: \`Привет \${größe${i}}\`\n`,
    ),
  'One function, many names': (bytes) =>
    `func all(start, %%)\n    name0: start\n${repeated(bytes, (i) => `    name${i + 1}: name${i} + start\n`)}`,
  'Top-level waits': (bytes) =>
    `extern read\n${repeated(bytes, (i) => `value${i}: read('key ${i}', %%)\n`)}`,
};
