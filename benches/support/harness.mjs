// Builds the release binary, and measures whole processes.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** @typedef {{cpu: number, wall: number, memory: number}} Cost Milliseconds, and peak MiB. */
/** @typedef {{command: string[], status?: number, stdin?: string, rounds?: number}} Run `rounds` is for one too slow for all of them. */

export const root = path.join(import.meta.dirname, '../..');
export const asyncify = path.join(root, 'target/release/asyncify');
export const outputFolder = path.join(root, 'target/bench/out');
export const machine = `${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}`;

execFileSync(
  'cargo',
  ['build', '--quiet', '--release', '--bin', 'asyncify', '--example', 'measure'],
  {
    cwd: root,
    stdio: 'inherit',
  },
);

/**
 * Writes a generated input below target/, and gives its path.
 * @param {string} name
 * @param {string} text
 */
export function scratch(name, text) {
  const file = path.join(root, 'target/bench', name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  return file;
}

/** @param {number[]} values */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * @param {Run} run
 * @returns {Cost}
 */
function measure({ command, status = 0, stdin }) {
  // No tool gains from finding its output already there.
  fs.rmSync(outputFolder, { recursive: true, force: true });
  const input = stdin && fs.readFileSync(stdin);
  const printed = execFileSync(path.join(root, 'target/release/examples/measure'), command, {
    encoding: 'utf8',
    input,
  });
  const [actual, cpu, wall, kilobytes] = printed.split(' ').map(Number);
  if (actual !== status) throw new Error(`status ${actual} from: ${command.join(' ')}`);
  return { cpu, wall, memory: kilobytes / 1024 };
}

/**
 * The median cost of each run. Rounds alternate, so that a busy moment falls on all alike.
 * @param {Record<string, Run>} runs
 * @param {number} rounds
 * @returns {Record<string, Cost>}
 */
export function compare(runs, rounds) {
  const samples = Array.from({ length: rounds + 1 }, (_, round) =>
    Object.values(runs).map((run) => (round <= (run.rounds ?? rounds) ? measure(run) : undefined)),
  ).slice(1);
  return Object.fromEntries(
    Object.keys(runs).map((name, index) => {
      /** @param {keyof Cost} key */
      const of = (key) => median(samples.flatMap((round) => round[index]?.[key] ?? []));
      return [name, { cpu: of('cpu'), wall: of('wall'), memory: of('memory') }];
    }),
  );
}

/**
 * Prints a Markdown table.
 * @param {string[]} heads
 * @param {string[][]} rows
 */
export function table(heads, rows) {
  console.log(
    [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n') +
      '\n',
  );
}
