// Types through the npm package: its command, and its content mapper.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { withTypeScript } from '../support/project.mjs';
import { STRICT, compiles, consumer } from '../types/consumer.mjs';
import { command, folder, root, run, write } from './installed.mjs';

for (const name of ['checking', 'editing', 'declarations'])
  test(`the npm command: ${name}`, () => {
    const env = { ...process.env, ASYNCIFY: command, NODE_TEST_CONTEXT: undefined };
    const ran = run(process.execPath, [path.join(root, `tests/types/${name}.test.mjs`)], { env });
    assert.equal(ran.status, 0, ran.stdout + ran.stderr);
  });

test('a TypeScript project imports a source file', () => {
  withTypeScript({ at: (name) => path.join(folder, name) });
  const library = path.join(root, 'examples/cache-library/src');
  fs.cpSync(library, path.join(folder, 'library'), { recursive: true });
  const saved = fs.readFileSync(path.join(library, 'retry.fs'), 'utf8');
  const compilerOptions = { ...STRICT, module: 'preserve', noEmit: true };
  write({
    'library/retry.fs': `# é😀\n${saved}`.replaceAll('\n', '\r\n'),
    'main.ts': consumer('./library/index.fs'),
    'tsconfig.json': JSON.stringify({
      compilerOptions,
      contentMappers: [{ package: 'asyncify-lang' }],
      files: ['main.ts'],
    }),
  });
  compiles('typescript', folder, '--runExternalCode');
});
