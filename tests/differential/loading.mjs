// Which programs to run, and how to compile and load them.
import { execFileSync } from 'node:child_process';

const first = Number(process.env.SEED ?? 0);
export const seeds = Array.from(
  { length: Number(process.env.PROGRAMS ?? 500) },
  (_, index) => first + index,
);

export const compile = (input, externs) =>
  execFileSync(process.env.ASYNCIFY, ['-e', externs.join(':')], {
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: 'pipe',
  });

export const load = (Maker, code, names) =>
  new Maker(...Object.keys(names), code).bind(undefined, ...Object.values(names));
