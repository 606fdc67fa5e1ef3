// Builds the playground, and serves it on this machine. PORT chooses the port.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
if (!fs.existsSync(path.join(root, 'node_modules')))
  execSync('npm ci --no-audit --no-fund', { cwd: root, stdio: ['ignore', 2, 2] });
const { site } = await import('./build.mjs');
const esbuild = await import('esbuild');

// The server is a process of its own, which does not always notice that this one has gone.
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, async () => {
    await esbuild.stop();
    process.kill(process.pid, signal);
  });
}

const server = await esbuild.context({});
const { port } = await server.serve({
  servedir: site,
  host: '127.0.0.1',
  port: Number(process.env.PORT ?? 8000),
});
console.log(`The playground is at http://127.0.0.1:${port}/`);
