import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { JobQueue, paceOf } from '../../src/jobs/index.ts';
import { dismissedIn, openDatabase, registerRepositories, snapshotsOf, tuningsOf } from '../../src/store/index.ts';
import { temporaryFolder } from '../support/files.ts';
import { startPostgres } from './postgres.ts';
import { docwren } from './process.ts';
import { cached, run } from './programs.ts';

/** Built on Postgres 18, whose folders the PGlite of today does not open. */
const OLD_PGLITE = '@electric-sql/pglite@0.5.17';

let pglite: string;
beforeAll(async () => {
  pglite = await cached('old-pglite', (prefix) => run('npm', ['install', '--prefix', prefix, OLD_PGLITE]));
});

const lines = (file: string) => gunzipSync(readFileSync(file)).toString().split('\n').sort();

it('moves state from an older PGlite to Postgres, and on to the PGlite of today', { timeout: 300_000 }, async () => {
  const [old, home] = [temporaryFolder(), temporaryFolder()];
  const snapshot = randomBytes(200_000);
  const id = 2 ** 40;
  const job = { queue: 'review', data: { installationId: 7, repositoryId: id, number: 3 } } as const;
  const source = await openDatabase({ home: old, pglite });
  await registerRepositories(source, 7, [id, 2]);
  await snapshotsOf(source, id).save(snapshot);
  await tuningsOf(source, id).add('tuned', snapshot);
  await tuningsOf(source, id).save('{}', ['tuned']);
  await snapshotsOf(source, 2).save(Uint8Array.of(0, 92));
  await source.query("INSERT INTO docwren.dismissals SELECT 2, 'é\"' || n FROM generate_series(1, 1001) AS n");
  await source.query("INSERT INTO docwren.receptions VALUES (2, 1, 'id', now(), 'stale', 'taken', 1, 0, true)");
  const queue = await JobQueue.open(source, { pace: paceOf(60, 0), onError() {} });
  await queue.add(job);
  await queue.stop();
  await source.close();

  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const [first, second] = [join(old, 'first.gz'), join(old, 'second.gz')];
  const counts = { repositories: 2, snapshots: 2, dismissals: 1001, receptions: 1, adapters: 1, tunings: 1, jobs: 1 };
  async function transfer(args: string[], folder: string, env = {}) {
    const { stdout, log } = await docwren([...args, '--format', 'json'], folder, env).ended;
    expect(JSON.parse(stdout || '{}'), log).toMatchObject(counts);
  }
  expect(await docwren(['export', first], old).ended).toMatchObject({
    code: 2,
    log: expect.stringMatching(/Cannot open the embedded.*docwren export --pglite/s),
  });
  await transfer(['export', first, '--pglite', pglite], old);
  expect(statSync(first).mode & 0o777).toBe(0o600);
  // The second time changes nothing.
  for (const _ of [1, 2]) await transfer(['import', first], home, { DATABASE_URL: postgres.url });
  await transfer(['export', second], home, { DATABASE_URL: postgres.url });
  await transfer(['import', second], home);

  const inUtc = (line: string) => line.replace(/"\d{4}-\d\d-\d\dT[^"]+"/g, (at) => `${Date.parse(JSON.parse(at))}`);
  expect(lines(second).map(inUtc).sort()).toEqual(lines(first).map(inUtc).sort());
  const target = await openDatabase({ home });
  onTestFinished(() => target.close());
  expect(snapshot.equals((await snapshotsOf(target, id).load()) as Uint8Array)).toBe(true);
  expect(await dismissedIn(target, 2)).toContain('é"1001');
  expect(await target.query('SELECT name AS queue, data FROM pgboss.job')).toEqual([job]);
});

const header = (version: number) => `${JSON.stringify({ format: 'docwren-state', version, schema: 1 })}\n`;
const row = '{"table":"repositories","row":{"id":1,"installation_id":1}}\n';

it.each([
  ['cut short', gzipSync(header(1) + row).subarray(0, -6), /is damaged/],
  ['not gzipped', header(1), /is damaged/],
  ['of an unknown table', gzipSync(header(1) + row.replace('repositories', 'migrations')), /is damaged/],
  ['from a newer version', gzipSync(header(2)), /newer docwren\. Upgrade/],
  ['absent', null, /ENOENT.*Check that path/],
])('imports nothing from a file that is %s', async (_, content, message) => {
  const home = temporaryFolder();
  if (content) writeFileSync(join(home, 'state.gz'), content);
  expect(await docwren(['import', 'state.gz'], home).ended).toMatchObject({
    code: 2,
    log: expect.stringMatching(message),
  });
  expect(existsSync(join(home, 'database'))).toBe(false);
});

it('exports neither over a file nor from nothing', async () => {
  const home = temporaryFolder();
  expect((await docwren(['export', 'state.gz'], home).ended).log).toMatch(/There is no database in/);
  writeFileSync(join(home, 'state.gz'), '');
  expect((await docwren(['export', 'state.gz'], home).ended).log).toMatch(/already exists/);
});
