import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';

const NOBODY = 65_534;
const programs = spawnSync('pg_config', ['--bindir']).stdout?.toString().trim() ?? '';

export const hasPostgres = spawnSync(join(programs, 'initdb'), ['--version']).status === 0;

/** A server of its own, reachable only through a socket in a temporary folder. */
export async function startPostgres() {
  const cwd = await mkdtemp(join(tmpdir(), 'docwren-pg-'));
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) await chown(cwd, NOBODY, NOBODY);
  const options = { ...user, cwd, stdio: 'ignore' } as const;
  execFileSync(join(programs, 'initdb'), ['-D', 'data', '-U', 'docwren', '-A', 'trust', '--no-sync'], options);
  const server = spawn(join(programs, 'postgres'), ['-D', 'data', '-k', cwd, '-h', '', '-F'], options);
  const isReady = () => spawnSync(join(programs, 'pg_isready'), ['-h', cwd, '-U', 'docwren']).status === 0;
  await vi.waitUntil(isReady, { timeout: 30_000, interval: 200 });
  return {
    url: `postgres://docwren@${encodeURIComponent(cwd)}/postgres`,
    async stop() {
      server.kill('SIGINT');
      await once(server, 'exit');
      await rm(cwd, { recursive: true, force: true });
    },
  };
}
