// A PostgreSQL server of the tests' own, on a socket in a scratch folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';

const VERSIONS = '/usr/lib/postgresql';
const NOBODY = 65534;

const programs = path.join(VERSIONS, fs.readdirSync(VERSIONS).at(-1), 'bin');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'postgres-'));
// It refuses to run as root.
const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
if (user.uid) fs.chownSync(folder, NOBODY, NOBODY);

const call = (program, ...words) =>
  execFileSync(path.join(programs, program), ['-D', 'data', ...words], {
    cwd: folder,
    stdio: 'ignore',
    ...user,
  });

call('initdb', '--username=tester', '--auth=trust', '--encoding=UTF8', '--no-sync');
call('pg_ctl', 'start', '--log=log', '-o', `-k ${folder} -h '' -F`);
after(() => {
  call('pg_ctl', 'stop', '--mode=immediate');
  fs.rmSync(folder, { recursive: true });
});

export const database = {
  PGHOST: folder,
  PGPORT: '5432',
  PGUSER: 'tester',
  PGDATABASE: 'postgres',
};
