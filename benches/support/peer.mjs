// Lowers files with a peer that has no command of its own: `oxc|swc map|plain OUT_DIR FILE…`
import fs from 'node:fs';
import path from 'node:path';

const [peer, mode, folder, ...files] = process.argv.slice(2);
const sourcemap = mode === 'map';

/** @returns {Promise<(file: string, source: string) => {code: string, map?: unknown}>} */
async function load() {
  if (peer === 'oxc') {
    const { transformSync } = await import('oxc-transform');
    return (file, source) => transformSync(file, source, { target: 'es2016', sourcemap });
  }
  const { transformSync } = await import('@swc/core');
  return (filename, source) =>
    transformSync(source, {
      filename,
      jsc: { target: 'es5' },
      swcrc: false,
      sourceMaps: sourcemap,
    });
}

const lower = await load();
fs.mkdirSync(folder, { recursive: true });
for (const file of files) {
  const { code, map } = lower(file, fs.readFileSync(file, 'utf8'));
  if (!code) throw new Error(`${peer} gave nothing for ${file}`);
  const output = path.join(folder, path.basename(file));
  fs.writeFileSync(output, code);
  if (map) fs.writeFileSync(`${output}.map`, typeof map === 'string' ? map : JSON.stringify(map));
}
