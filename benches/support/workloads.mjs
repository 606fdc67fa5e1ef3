// Runs the same work in several ways, each in a fresh process.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { asyncify, median, root, scratch } from './harness.mjs';

/** @typedef {{cpu: number, memory: number, checksum: number}} Sample */
/** @typedef {string[]} Way The driver's first arguments. */

const ROUNDS = Number(process.env.ROUNDS ?? 5);

/** @param {string} name */
export const workload = (name) => path.join(root, 'benches/workloads', name);

/**
 * Compiles a source of workloads, and gives the output's path.
 * @param {string} name
 */
export function compiled(name) {
  const code = execFileSync(asyncify, [workload(name)], { encoding: 'utf8' });
  return scratch(`${name.replace('/', '-')}.cjs`, code);
}

/**
 * The median cost of each way, over alternating rounds.
 * @param {string} driver
 * @param {Way[]} ways
 * @param {(string | number)[]} args
 */
export function measure(driver, ways, ...args) {
  /** @type {(way: Way) => Sample} */
  const run = (way) => {
    const words = [workload(driver), ...way, ...args.map(String)];
    return JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' }));
  };
  const rounds = Array.from({ length: ROUNDS }, () => ways.map(run));
  if (new Set(rounds.flat().map((sample) => sample.checksum)).size !== 1)
    throw new Error(`the results of ${args[0]} differ`);
  return ways.map((_, way) => ({
    cpu: median(rounds.map((round) => round[way].cpu)),
    memory: median(rounds.map((round) => round[way].memory)),
  }));
}
