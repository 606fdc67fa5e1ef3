// A strict TypeScript program that uses examples/cache-library.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '../..');

export const consumer = (library) => `import { FileCache, retry } from '${library}';

async function main() {
  const cache = new FileCache('kept');
  await cache.set('a', 'text');
  const text: string | undefined = await cache.get('a');
  const again = await retry<string | undefined>((done) => cache.get('a', done), { times: 2 });
  for await (const { key, size } of cache.entries()) console.log(key.toUpperCase(), size.toFixed());
  cache.get('b', (error, absent) => console.log(error?.message, absent?.length, text, again, cache.hits));
}
main();

export async function wrong(cache: FileCache) {
  // @ts-expect-error
  new FileCache(1);
  // @ts-expect-error
  cache.set('a');
  // @ts-expect-error
  cache.get(1, () => {});
  // @ts-expect-error
  (await cache.get('a')).length;
  // @ts-expect-error
  cache.get('a', (error: unknown, text: number) => {});
  // @ts-expect-error
  cache.get('a', () => {}).then;
  // @ts-expect-error
  const count: number = await retry<string>((done) => done(null, 'a'));
  // @ts-expect-error
  retry(() => {}, { times: 'many' });
}
`;

export const STRICT = { strict: true, module: 'nodenext', target: 'es2022', types: ['node'] };

export function compiles(compiler, cwd, ...flags) {
  const tsc = path.join(root, 'node_modules', compiler, 'bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags], {
    cwd,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout);
}
