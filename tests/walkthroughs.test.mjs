// The pages that a reader follows from top to bottom, in one folder. A fence with a file's name is
// saved, an `sh run` fence is run, and an `output` fence after that is what it prints.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { database } from './package/postgres.mjs';
import { project } from './support/project.mjs';

const root = path.join(import.meta.dirname, '..');

function follow(t, page, variables) {
  const { at, write } = project(t, {});
  fs.mkdirSync(at(''));
  fs.symlinkSync(path.join(root, 'node_modules'), at('../node_modules'));
  const PATH = path.dirname(process.env.ASYNCIFY) + path.delimiter + process.env.PATH;
  const env = { ...process.env, ...variables, PATH, NODE_TEST_CONTEXT: undefined };
  const text = fs.readFileSync(path.join(root, 'docs', page), 'utf8');
  let printed;
  let runs = 0;
  for (const [, language, role, content] of text.matchAll(/^```(\w+) ?(.*)\n([^]*?)^```/gm)) {
    if (role === 'run') {
      const options = { cwd: at(''), env, encoding: 'utf8', timeout: 60_000 };
      const { status, stdout, stderr } = spawnSync('sh', ['-ec', content], options);
      assert.equal(status, 0, `${content}${stdout}${stderr}`);
      assert.doesNotMatch(stderr, /warning/i);
      printed = stdout;
      runs++;
    } else if (language === 'output') {
      assert.equal(printed, content);
    } else if (role) {
      write({ [role]: content });
    }
  }
  assert.ok(runs >= 5);
}

test('the tutorial works as it is written', (t) => follow(t, 'tutorial.md'));

test('so does each recipe', (t) => follow(t, 'recipes.md', database));
