// Builds npm/asyncify.wasm, and the files that go with it. Without Rust's wasm32-unknown-unknown
// target, it installs a toolchain that has it below target/, from conda-forge through micromamba.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const TARGET = 'wasm32-unknown-unknown';
// Enough for the deepest program within the limits: WebAssembly's stack cannot grow.
const STACK_BYTES = 8 << 20;
const root = path.join(import.meta.dirname, '..');

/**
 * Runs the command that this has built.
 * @param {string[]} words
 */
export function printedBy(...words) {
  const command = [path.join(root, 'npm/bin/asyncify.cjs'), ...words];
  return execFileSync(process.execPath, command, { encoding: 'utf8' });
}

/** Gives the PATH on which `cargo` can build for the target. */
function toolchainPath() {
  const folder = spawnSync('rustc', ['--print', 'target-libdir', '--target', TARGET], {
    encoding: 'utf8',
  }).stdout?.trim();
  if (folder && fs.existsSync(folder)) return process.env.PATH;
  const prefix = path.join(root, 'target/wasm-rust');
  if (!fs.existsSync(path.join(prefix, 'lib/rustlib', TARGET))) {
    const packages = ['rust=1.96', `rust-std-${TARGET}=1.96`];
    const { status } = spawnSync(
      'micromamba',
      ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages],
      {
        stdio: ['ignore', 2, 2],
      },
    );
    if (status !== 0) throw new Error(`run \`rustup target add ${TARGET}\`, or install micromamba`);
  }
  return path.join(prefix, 'bin') + path.delimiter + process.env.PATH;
}

const flags = [
  '--locked',
  '--release',
  '-p',
  'asyncify-wasm',
  '--target',
  TARGET,
  '--target-dir',
  'target/wasm',
];
execFileSync('cargo', ['rustc', ...flags, '--', '-C', `link-arg=-zstack-size=${STACK_BYTES}`], {
  cwd: root,
  env: { ...process.env, PATH: toolchainPath() },
  stdio: ['ignore', 2, 2],
});
fs.copyFileSync(
  path.join(root, 'target/wasm', TARGET, 'release/asyncify_wasm.wasm'),
  path.join(root, 'npm/asyncify.wasm'),
);
fs.copyFileSync(path.join(root, 'src/typed_view/view.d.ts'), path.join(root, 'npm/view.d.ts'));
for (const [format, name] of Object.entries({ cjs: 'helpers.cjs', esm: 'helpers.mjs' })) {
  fs.writeFileSync(path.join(root, 'npm', name), printedBy('helpers', '--format', format));
}
