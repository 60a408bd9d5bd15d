import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { lock } from 'proper-lockfile';
import { UserError } from '../errors.ts';
import type { Database } from './database.ts';
import type { Reply, Request } from './embedded-worker.ts';

const STALE_LOCK_SECONDS = 10;

/** PGlite, on a thread of its own because its queries block the one that they run on. */
export async function openEmbedded(folder: string): Promise<Database> {
  const unlock = await claim(folder);
  const script = createRequire(import.meta.url).resolve('#root/dist/src/store/embedded-worker.js');
  const worker = new Worker(script, { workerData: folder });
  try {
    await once(worker, 'message');
  } catch (cause) {
    await unlock();
    throw new UserError(
      `Cannot open the embedded database in ${folder}: ${(cause as Error).message}.`,
      'If it is damaged or from another version of PGlite, move the folder away: only waiting jobs are lost.',
      { cause },
    );
  }

  // The worker answers in order. An `error` event is left unheard: with its database dead, the process should end.
  const waiting: ((reply: Reply) => void)[] = [];
  let isOpen = true;
  worker.on('message', (reply: Reply) => waiting.shift()?.(reply));
  async function ask<Row>(request: Request): Promise<Row[]> {
    if (!isOpen) throw new Error('The database is closed.');
    isOpen = request !== 'close';
    worker.postMessage(request);
    const reply = await new Promise<Reply>((resolve) => waiting.push(resolve));
    if ('rows' in reply) return reply.rows as Row[];
    throw Object.assign(new Error(reply.message), reply);
  }

  return {
    backend: 'pglite',
    query: (text, values) => ask({ text, values }),
    async close() {
      await ask('close');
      await worker.terminate();
      await unlock();
    },
  };
}

/** PGlite has no lock, and two processes in one folder lose rows. A dead process's lock is waited out. */
async function claim(folder: string): Promise<() => Promise<void>> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return await lock(folder, {
      stale: STALE_LOCK_SECONDS * 1000,
      update: 1000,
      retries: { retries: STALE_LOCK_SECONDS + 2, factor: 1, minTimeout: 1000 },
    });
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code !== 'ELOCKED') {
      throw new UserError(`Cannot write to ${folder}: ${message}.`, 'Set DOCWREN_HOME to a writable folder.', {
        cause,
      });
    }
    throw new UserError(
      `Another process is using the embedded database in ${folder}.`,
      'Stop it, or set DATABASE_URL so that several processes can share a Postgres server.',
    );
  }
}
