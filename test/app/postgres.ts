import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chown, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { program, run } from './programs.ts';
import { until } from './until.ts';

const NOBODY = 65_534;

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** A server of its own, reachable only through a socket in a temporary folder. */
export async function startPostgres({ fsync = false } = {}) {
  const programs = dirname(
    await realpath(await program({ names: ['initdb'], conda: 'postgresql', debian: 'postgresql' })),
  );
  const cwd = await mkdtemp(join(tmpdir(), 'docwren-pg-'));
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) await chown(cwd, NOBODY, NOBODY);
  const options = { ...user, cwd };
  await run(
    join(programs, 'initdb'),
    ['-D', 'data', '-U', 'docwren', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
    options,
  );

  async function start() {
    const flags = ['-D', 'data', '-k', cwd, '-h', '', ...(fsync ? [] : ['-F'])];
    const child = spawn(join(programs, 'postgres'), flags, { ...options, stdio: 'ignore' });
    const exit = once(child, 'exit');
    await until(() =>
      run(join(programs, 'pg_isready'), ['-h', cwd, '-U', 'docwren', '-d', 'postgres']).catch(() => false),
    );
    // SIGQUIT is a crash: no checkpoint is written, and the next start recovers from the log.
    return async () => void (child.kill('SIGQUIT') && (await exit));
  }
  let halt = await start();

  return {
    url: `postgres://docwren@${encodeURIComponent(cwd)}/postgres`,
    /** Crashes the server, and starts it again when `meanwhile` has ended. */
    async restart(meanwhile: () => Promise<unknown>) {
      await halt();
      await meanwhile().finally(async () => {
        halt = await start();
      });
    },
    async stop() {
      await halt();
      await rm(cwd, { recursive: true, force: true });
    },
  };
}
