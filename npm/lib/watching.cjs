// What `--watch` needs of Node.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/** One save is several events, which are gathered for this many milliseconds. */
const GATHERING = 15;
/** How long a program may take to end by itself. */
const GRACE = 2000;

class Folders {
  /** @type {Map<string, fs.FSWatcher>} */
  #watchers = new Map();
  /** @type {Set<string | null>} `null` stands for an entry that the system did not name. */
  #changed = new Set();
  #report;

  /** @param {(paths: string[] | null) => void} report */
  constructor(report) {
    this.#report = report;
  }

  /** @param {string} folder */
  watch(folder) {
    const earlier = this.#watchers.get(folder);
    const watcher = fs.watch(folder, (kind, name) =>
      this.#note(kind, name && path.join(folder, name)),
    );
    this.#watchers.set(
      folder,
      watcher.on('error', () => this.#note('rename', folder)),
    );
    earlier?.close();
  }

  close() {
    this.#watchers.forEach((watcher) => watcher.close());
  }

  /**
   * @param {string} kind
   * @param {string | null} entry
   */
  #note(kind, entry) {
    // Some systems say that a folder has changed whenever an entry of it has.
    if (kind === 'change' && entry && this.#watchers.has(entry)) return;
    if (this.#changed.size === 0) setTimeout(() => this.#flush(), GATHERING);
    this.#changed.add(entry);
  }

  #flush() {
    const changed = [...this.#changed];
    this.#changed.clear();
    const named = changed.filter((entry) => entry !== null);
    this.#report(named.length === changed.length ? named : null);
  }
}

class Restarter {
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #running;
  /** @type {string[] | undefined} What to start once that has ended. */
  #due;
  #passesSignals = false;

  /** @param {string[]} words For Node. */
  restart(words) {
    const running = this.#running;
    const isStopping = !!this.#due;
    this.#due = words;
    if (!running) return this.#startDue();
    if (isStopping) return;
    running.kill();
    setTimeout(() => running.kill('SIGKILL'), GRACE).unref();
  }

  #startDue() {
    const words = this.#due;
    this.#running = this.#due = undefined;
    if (!words) return;
    const { spawn } = require('node:child_process');
    this.#running = spawn(process.execPath, words, { stdio: 'inherit' });
    this.#running.once('exit', () => this.#startDue());
    if (this.#passesSignals) return;
    this.#passesSignals = true;
    process.once('SIGTERM', () => {
      this.#running?.kill();
      process.kill(process.pid, 'SIGTERM');
    });
  }
}

module.exports = { Folders, Restarter };
