import { setTimeout as sleep } from 'node:timers/promises';

// Waits for a condition. `nudge` is repeated, for a watcher that may not have started yet.
export async function until(condition, nudge) {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries === 1500) throw new Error(`never came true: ${condition}`);
    if (tries % 50 === 0) nudge?.();
    await sleep(20);
  }
}
