// Builds the extension.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '../..');
execFileSync('npm', ['run', 'vsix'], { cwd: root, stdio: 'pipe' });

export const vsix = path.join(root, 'target/asyncify.vsix');
export const packed = (name) => fs.readFileSync(path.join(root, 'target/vscode', name), 'utf8');
