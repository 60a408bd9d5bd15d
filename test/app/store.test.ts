import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { JobQueue } from '../../src/jobs/index.ts';
import { type Database, openDatabase, snapshotsOf } from '../../src/store/index.ts';
import { MIGRATIONS, migrate } from '../../src/store/migrations.ts';
import { hasPostgres, startPostgres } from './postgres.ts';

let home: string;
beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'docwren-store-'));
});
afterAll(() => rm(home, { recursive: true, force: true }));

for (const backend of ['pglite', 'postgres'] as const) {
  describe.skipIf(backend === 'postgres' && !hasPostgres)(backend, () => {
    let server: Awaited<ReturnType<typeof startPostgres>> | undefined;
    let database: Database;
    const open = () => openDatabase({ url: server?.url, home });

    beforeAll(async () => {
      if (backend === 'postgres') {
        server = await startPostgres();
        // Processes may start together on an empty database.
        for (const each of await Promise.all([open(), open(), open()])) await each.close();
      }
      database = await open();
    });
    afterAll(async () => {
      await database.close();
      await server?.stop();
    });

    it("keeps each repository's latest snapshot", async () => {
      const [first, second] = [snapshotsOf(database, 2 ** 40), snapshotsOf(database, 2)];
      const bytes = new Uint8Array(randomBytes(300_000)).subarray(7);
      await first.save(new Uint8Array([1]));
      await first.save(bytes);
      expect(Buffer.compare((await first.load()) as Uint8Array, bytes)).toBe(0);
      expect(await second.load()).toBeNull();
    });

    it('keeps one waiting review a pull request, and every command', async () => {
      const queue = await JobQueue.open(database, { onError: (error) => expect.fail(error.message) });
      for (const number of [1, 1, 1, 2]) {
        const job = { installationId: 1, repositoryId: 2, number };
        await queue.add('review', job);
        await queue.add('summarize', { ...job, commentId: 3, sender: 'ann' });
      }
      expect(await queue.unfinished()).toEqual([
        { queue: 'review', count: 2 },
        { queue: 'summarize', count: 4 },
      ]);
      await queue.stop();
    });

    it('runs each migration once, wholly or not at all, and refuses a newer schema', async () => {
      const next = [...MIGRATIONS, 'CREATE TABLE docwren.later (id integer);'];
      await expect(migrate(database, [...next, 'DROP TABLE docwren.absent;'])).rejects.toThrow('absent');
      await expect(database.query('SELECT FROM docwren.later')).rejects.toThrow('does not exist');
      await migrate(database, next);
      await migrate(database, next);
      expect(await database.query('SELECT id FROM docwren.later')).toEqual([]);
      await expect(migrate(database)).rejects.toThrow(new RegExp(`schema version ${next.length}.*Upgrade docwren`));
    });
  });
}

it('names the cause and the remedy when a database cannot be opened', async () => {
  const url = `postgres://ann:hunter2@${encodeURIComponent(home)}/none`;
  const absent = await openDatabase({ url, home }).catch((error) => error.message);
  expect(absent).toMatch(/Cannot use the Postgres server in DATABASE_URL: .*ENOENT.*Correct the address/);
  expect(absent).not.toContain('hunter2');

  await mkdir(join(home, 'old', 'database'), { recursive: true });
  await writeFile(join(home, 'old', 'database', 'PG_VERSION'), '9\n');
  await expect(openDatabase({ home: join(home, 'old') })).rejects.toThrow(/Cannot open the embedded.*move the folder/s);
});
