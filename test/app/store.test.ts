import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { JobQueue, paceOf } from '../../src/jobs/index.ts';
import {
  type Database,
  dismissedIn,
  forgetRepository,
  Hold,
  knownRepositories,
  openDatabase,
  registerRepositories,
  snapshotsOf,
  tuningsOf,
} from '../../src/store/index.ts';
import { MIGRATIONS, migrate } from '../../src/store/migrations.ts';
import { startPostgres } from './postgres.ts';

let home: string;
beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'docwren-store-'));
});
afterAll(() => rm(home, { recursive: true, force: true }));

for (const backend of ['pglite', 'postgres'] as const) {
  describe(backend, () => {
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
      await registerRepositories(database, 7, [2 ** 40, 2]);
      const [first, second] = [snapshotsOf(database, 2 ** 40), snapshotsOf(database, 2)];
      const bytes = new Uint8Array(randomBytes(300_000)).subarray(7);
      await first.save(new Uint8Array([1]));
      await first.save(bytes);
      expect(Buffer.compare((await first.load()) as Uint8Array, bytes)).toBe(0);
      expect(await second.load()).toBeNull();
    });

    it('keeps one waiting review a pull request, and every command', async () => {
      const queue = await JobQueue.open(database, {
        pace: paceOf(60, 0),
        onError: (error) => expect.fail(error.message),
      });
      for (const [commentId, number] of [1, 1, 1, 2].entries()) {
        const data = { installationId: 1, repositoryId: 2, number };
        const command = { name: 'help', argument: '' } as const;
        // A request for a review is not lost in the job that was waiting, nor to a later push.
        await queue.add({ queue: 'review', data: commentId === 1 ? { ...data, requestedBy: 9 } : data }, commentId);
        await queue.add({ queue: 'command', data: { ...data, command, commentId, sender: 'ann', isOnDiff: false } });
      }
      const jobs = await queue.unfinished();
      expect(jobs.filter(({ queue }) => queue === 'command')).toHaveLength(4);
      expect(jobs.filter(({ queue }) => queue === 'review')).toMatchObject([
        { data: { number: 1, requestedBy: 9 } },
        { data: { number: 2 } },
      ]);
      await queue.stop();
    });

    it('stores a burst in order, each piece of work once, with its delay and its attempts', async () => {
      const queue = await JobQueue.open(database, { pace: paceOf(60, 0), onError() {} });
      const [place, command] = [{ installationId: 9, repositoryId: 9 }, { name: 'help', argument: '' } as const];
      await Promise.all(
        [0, 1, 2, 1, 3, 2].flatMap((number) => [
          queue.add({ queue: 'review', data: { ...place, number } }, number === 3 ? 1000 : 0),
          queue.add({
            queue: 'command',
            data: { ...place, number, command, commentId: number, sender: 'ann', isOnDiff: false },
          }),
        ]),
      );
      const rows = await database.query<object>(
        `SELECT name, data->'number' AS number, start_after > now() + interval '500s' AS late, retry_limit, heartbeat_seconds
         FROM pgboss.job WHERE group_id = '9' ORDER BY name, priority DESC`,
      );
      expect(rows.map(Object.values)).toEqual(
        ['command', 'review'].flatMap((name) =>
          [0, 1, 2, 3].map((n) => [name, n, name === 'review' && n === 3, 28, 60]),
        ),
      );
      await queue.stop();
    });

    it('gives a hold to one at a time, and never shortens a rate limit', async () => {
      const [mine, yours] = [new Hold(database, 'turn'), new Hold(database, 'turn')];
      expect([await mine.take(1000), await yours.take(1000), await yours.take(0)]).toEqual([true, false, false]);
      expect([await mine.take(0), await yours.take(5000)]).toEqual([true, true]);
      await mine.extend(10);
      expect(await mine.secondsLeft()).toBeGreaterThan(4000);
    });

    it('keeps its rows from each earlier schema', async () => {
      await database.query('DROP SCHEMA docwren CASCADE');
      await migrate(database, MIGRATIONS.slice(0, 1));
      await snapshotsOf(database, 5).save(Uint8Array.of(5));
      await migrate(database, MIGRATIONS.slice(0, 2));
      await database.query("INSERT INTO docwren.dismissals VALUES (6, 'id')");
      await migrate(database);
      expect((await knownRepositories(database)).map(({ repositoryId }) => repositoryId)).toEqual([5, 6]);
      expect([...((await snapshotsOf(database, 5).load()) ?? [])]).toEqual([5]);
    });

    it('keeps what 0.1.0 stored, and then keeps adapters for one repository alone', async () => {
      await database.query('DROP SCHEMA docwren CASCADE');
      await migrate(database, MIGRATIONS.slice(0, 4));
      await registerRepositories(database, 7, [1, 2]);
      await snapshotsOf(database, 1).save(Uint8Array.of(5));
      await database.query(`INSERT INTO docwren.dismissals VALUES (1, 'id');
        INSERT INTO docwren.receptions VALUES (1, 1, 'id', now(), 'stale', 'taken', 1, 0, true)`);
      await migrate(database);
      expect([...((await snapshotsOf(database, 1).load()) ?? [])]).toEqual([5]);
      expect(await dismissedIn(database, 1)).toEqual(new Set(['id']));
      expect(await database.query('SELECT fate FROM docwren.receptions')).toEqual([{ fate: 'taken' }]);

      const [mine, yours] = [tuningsOf(database, 1), tuningsOf(database, 2)];
      for (const id of ['old', 'new']) await mine.add(id, Uint8Array.of(0, 92));
      await yours.add('own', Uint8Array.of(1));
      await mine.save('ledger', ['new']);
      expect([await mine.load(), await mine.read('old'), ...((await mine.read('new')) ?? [])]).toEqual([
        'ledger',
        null,
        0,
        92,
      ]);
      expect([await yours.load(), await yours.read('new')]).toEqual([null, null]);
      await forgetRepository(database, 1);
      expect(await database.query('SELECT id FROM docwren.adapters UNION SELECT ledger FROM docwren.tunings')).toEqual([
        { id: 'own' },
      ]);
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
  await expect(openDatabase({ home: join(home, 'old') })).rejects.toThrow(
    /Cannot open the embedded.*docwren export --pglite/s,
  );
});
