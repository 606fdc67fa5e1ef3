// A scratch folder in which to run the command that ASYNCIFY names.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

// Gives a project the TypeScript and the types of Node that this repository has.
export function withTypeScript({ at }) {
  fs.mkdirSync(at('node_modules/@types'), { recursive: true });
  for (const name of ['typescript', '@types/node'])
    fs.symlinkSync(
      path.join(import.meta.dirname, '../../node_modules', name),
      at(`node_modules/${name}`),
    );
}

export function project(t, files) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'command-')));
  const [cwd, TMPDIR] = ['project', 'temporary'].map((name) => path.join(root, name));
  const at = (name) => path.join(cwd, name);
  const env = { ...process.env, TMPDIR, NODE_TEST_CONTEXT: undefined };
  const children = [];
  t.after(async () => {
    await Promise.all(children.map((child) => child.kill() && once(child, 'close')));
    fs.rmSync(root, { recursive: true });
  });

  function write(texts) {
    for (const [name, text] of Object.entries(texts)) {
      fs.mkdirSync(path.dirname(at(name)), { recursive: true });
      fs.writeFileSync(at(name), text);
    }
  }
  function start(...words) {
    const child = Object.assign(spawn(process.env.ASYNCIFY, words, { cwd, env }), { text: '' });
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (child.text += text));
    children.push(child);
    return child;
  }
  const options = { cwd, env, encoding: 'utf8', timeout: 60_000 };
  fs.mkdirSync(TMPDIR);
  write(files);
  return {
    at,
    write,
    start,
    read: (name) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), 'utf8') : ''),
    run: (...words) => spawnSync(process.env.ASYNCIFY, words, options),
    shell: (script) => spawnSync('sh', ['-c', script], options),
    leftovers: () => fs.readdirSync(TMPDIR),
  };
}
