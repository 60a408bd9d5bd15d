import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { secondsToWait } from '../../src/github/index.ts';
import { RATE_LIMITS, Refusal } from '../github-stand-in/index.ts';
import type { HostedRepository } from '../github-stand-in/repository.ts';
import { anchors, Harness } from './harness.ts';
import { metric } from './process.ts';
import { python } from './samples.ts';
import { until } from './until.ts';

const service = new Harness();
service.writer.identity = () => 'scripted';

const cloneOf = ({ id }: HostedRepository) => join(service.home, 'clones', `${id}.git`);
const indexed = async () => (await service.attempts()).flatMap(({ parsed }) => parsed ?? []);

/** The tables, ours and the queue's, in which a repository's id occurs. */
async function traces(repository: HostedRepository): Promise<string[]> {
  const { id } = repository;
  const tables = await service.sql(
    "SELECT 'docwren.' || tablename AS name FROM pg_tables WHERE schemaname = 'docwren'",
  );
  const asked = [...tables.map(({ name }) => name), 'pgboss.job'].map(
    (name) => `SELECT '${name}' AS name FROM ${name} AS t WHERE to_jsonb(t)::text ~ '(: |posting )${id}[,}#]'`,
  );
  const found = await service.sql(`${asked.join(' UNION ')} ORDER BY name`);
  return [...found.map(({ name }) => name.split('.')[1]), ...(existsSync(cloneOf(repository)) ? ['clone'] : [])];
}

function inInstallation(id: number, files = {}): HostedRepository {
  service.github.app.installations.set(id, {});
  return Object.assign(service.github.createRepository(files), { installationId: id });
}

describe('an installation', () => {
  it('is indexed, keeps its state through a rename, a transfer and a suspension, and is deleted when it ends', async () => {
    const { app } = service.github;
    const files = { 'a.py': python('paid_orders', 'Collect the orders that were paid for.') };
    const [moved, removed] = [inInstallation(1, files), inInstallation(1, files)];
    await app.announce('installation', { action: 'created' }, 1);
    expect(await indexed()).toEqual([1, 1]);
    const change = { 'b.py': python('open_orders') };
    for (const repository of [moved, removed]) await repository.openPull(change);
    await service.outcomes();
    for (const { pulls } of [moved, removed]) await pulls[0]?.say('maintainer', '/docwren ignore b.py');
    await service.outcomes();
    const everything = ['commands', 'dismissals', 'holds', 'repositories', 'snapshots', 'writings', 'job', 'clone'];
    expect(await traces(removed)).toEqual(everything);

    // The old owner's word comes first, and a delivery from before the transfer last.
    await moved.openPull(change);
    const early = service.lastDelivery;
    await service.outcomes();
    app.installations.set(2, {});
    Object.assign(moved, { installationId: 2, owner: 'buyer', name: 'renamed' });
    removed.installationId = null;
    await app.announce('installation_repositories', { action: 'removed' }, 1);
    expect(await service.attempts()).toMatchObject([{ outcome: 'synced', forgotten: 1 }]);
    expect(await traces(removed)).toEqual([]);
    await app.deliver(early);
    expect(await service.outcomes()).toEqual(['nothing-to-say']);

    app.installations.set(2, { isSuspended: true });
    await app.announce('installation', { action: 'suspend' }, 2);
    await service.outcomes();
    expect(await traces(moved)).toEqual(expect.arrayContaining(['dismissals', 'snapshots']));

    app.installations.delete(2);
    await app.announce('installation', { action: 'deleted' }, 2);
    await service.outcomes();
    expect(await traces(moved)).toEqual([]);
  });

  it('takes turns with another that has a backlog', async () => {
    const [busy, other] = [inInstallation(3), inInstallation(4)];
    const order: unknown[] = [];
    service.once('pulls/get', async (_, proceed) => {
      for (const repository of [busy, busy, busy, busy, other, other]) await repository.openPull({ 'a.txt': 'a' });
      return proceed();
    });
    await busy.openPull({ 'a.txt': 'a' });
    for (const { repositoryId } of await service.attempts()) order.push(repositoryId === busy.id ? 'busy' : 'other');
    expect(order).toEqual(['busy', 'busy', 'busy', 'other', 'busy', 'other', 'busy']);
  });

  it("waits as long as a rate limit says, and holds up nobody else's work", async () => {
    const [limited, other] = [inInstallation(5), inInstallation(6)];
    const calls: number[] = [];
    service.github.interceptors.set('pulls/get', ({ params }, proceed) =>
      params.repo === limited.name && calls.push(Date.now()) === 1
        ? Promise.reject(RATE_LIMITS.secondary(3))
        : proceed(),
    );
    for (const repository of [limited, limited, other]) await repository.openPull({ 'a.py': python('first') });
    const attempts = await service.attempts();
    expect(attempts.filter(({ repositoryId }) => repositoryId === other.id)).toMatchObject([{ outcome: 'posted' }]);
    expect(attempts.map(({ outcome }) => outcome)).not.toContain('failed');
    expect(limited.pulls.map(anchors)).toEqual([['a.py:1'], ['a.py:1']]);
    expect(Number(calls[1]) - Number(calls[0])).toBeGreaterThanOrEqual(3000);
  });

  it.each([
    [{ status: 403, response: { headers: { 'retry-after': '7' } } }, 7],
    [{ status: 429, response: { headers: {} } }, 60],
    [{ status: 403, message: 'You have exceeded a secondary rate limit.' }, 60],
    [{ errors: [{ type: 'RATE_LIMITED' }], headers: spent(90) }, 90],
    [{ status: 403, response: { headers: spent(-5) } }, 1],
    [{ status: 403, message: 'Resource not accessible by integration' }, null],
    [{ status: 502, response: { headers: spent(90) } }, null],
  ])('reads %j as a wait of %s seconds', (error, seconds) => {
    expect(secondsToWait(error, 60)).toBe(seconds);
  });
});

function spent(seconds: number) {
  const date = 'Thu, 01 Jan 2026 00:00:00 GMT';
  return { date, 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Date.parse(date) / 1000 + seconds) };
}

describe('the memory', () => {
  it('follows the default branch at the cost of what changed, and forgets history that was rewritten', async () => {
    const repository = service.github.createRepository({ 'a.py': python('paid_orders', 'List the paid orders.') });
    const root = repository.store.resolve('main');
    await repository.push('topic', { 'x.py': python('elsewhere') }, 'main');
    await repository.push('main', { 'b.py': python('lost_orders', 'Collect the orders for the secret merger.') });
    expect(await indexed()).toEqual([2]);
    service.writer.embedded.length = 0;
    await repository.push('main', { 'c.py': python('late_orders', 'List the late orders.') }, root);
    expect([await indexed(), service.writer.embedded]).toEqual([[1], ['List the late orders.']]);

    await repository.openPull({ 'd.py': python('open_orders') });
    await service.outcomes();
    expect(
      service.writer.tasks
        .at(-1)
        ?.references.map(({ name }) => name)
        .sort(),
    ).toEqual(['late_orders', 'paid_orders']);
  });

  it('comes from a new clone when a crash left the old one locked', async () => {
    const { pull } = await service.reviewed({}, { 'a.py': python('first') });
    await mkdir(join(cloneOf(pull.repository), 'refs/pull/1'), { recursive: true });
    await writeFile(join(cloneOf(pull.repository), 'refs/pull/1/head.lock'), '');
    await pull.push({ 'b.py': python('second') });
    expect(await service.outcomes()).toEqual(['posted']);
  });
});

describe('after downtime', () => {
  it('asks again for each delivery that never arrived, once', async () => {
    const { github } = service;
    for (const repository of github.repositories) repository.installationId = null;
    const repository = github.createRepository();
    await service.restart({}, async () => {
      await repository.openPull({ 'old.py': python('ancient') });
      Object.assign(github.app.attempts.at(-1) ?? {}, { at: new Date(Date.now() - 4 * 24 * 3_600_000) });
      await service.sql('DELETE FROM docwren.cursors');
      await (await repository.openPull({ 'a.py': python('first') })).say('maintainer', '/docwren help');
      await github.app.deliver(service.lastDelivery);
      // These push the others off the first page.
      const delivery = { ...service.lastDelivery, id: 'answered' };
      for (let id = 0n; id < 100n; id++) github.app.attempts.push({ id, delivery, at: new Date(), status: 200 });
    });
    const [old, pull] = repository.pulls;
    await until(() => pull?.reviews.length && pull.answers.length);
    expect(await service.attempts()).toContainEqual(expect.objectContaining({ deliveries: 2 }));
    expect([old?.reviews.length, pull?.reviews.length, pull?.answers.length]).toEqual([0, 1, 1]);
    await service.restart();
    expect(await service.outcomes()).toEqual(['synced']);
  });

  it('is alive but not ready while the database is down, and refuses what it cannot store', async () => {
    const status = async (path: string) => (await fetch(service.url + path)).status;
    const repository = service.github.createRepository();
    await service.postgres.restart(async () => {
      expect([await status('/healthz'), await status('/readyz')]).toEqual([200, 503]);
      expect(await metric(service.url, 'docwren_database_up')).toBe(0);
      await repository.openPull({ 'a.txt': 'a' });
      expect(service.github.app.attempts.pop()?.status).toBe(500);
    });
    expect(await status('/readyz')).toBe(200);
    repository.installationId = null;
  });

  it('re-indexes on its schedule, with no clone beyond the budget', async () => {
    const repository = service.github.repositories.findLast(({ installationId }) => installationId);
    repository?.commit('main', { 'untold.py': python('untold', 'Say nothing.') });
    await expect(service.restart({ DOCWREN_REINDEX_CRON: 'nightly' })).rejects.toThrow(/"nightly".*five fields/);
    await service.restart({ DOCWREN_REINDEX_CRON: '* * * * *', DOCWREN_CLONES_MB: '0' });
    await until(async () => (await indexed()).includes(1), 110);
    await service.restart({ DOCWREN_QUIET_SECONDS: '600' });
    await service.outcomes();
    expect(await readdir(join(service.home, 'clones'))).toEqual([]);
  });

  it('reviews a burst of pushes once, when it is over', async () => {
    const { pull } = await service.reviewed({}, { 'a.txt': 'a' });
    for (const name of ['first', 'second', 'third']) await pull.push({ [`${name}.py`]: python(name) });
    await service.sql("UPDATE pgboss.job SET start_after = now() WHERE name = 'review' AND state = 'created'");
    expect([await service.outcomes(), anchors(pull).length]).toEqual([['posted'], 3]);
  });
});

it('gives up on a pull request where it may not write', async () => {
  service.once('pulls/create-review', () =>
    Promise.reject(new Refusal(403, 'Repository was archived so is read-only.')),
  );
  expect((await service.reviewed({}, { 'a.py': python('first') })).outcomes).toEqual(['forbidden']);
});

it('has the model write a function once, in however many pull requests it comes', async () => {
  service.writer.identity = () => 'same';
  const repository = service.github.createRepository({});
  for (let count = 0; count < 2; count++) {
    await repository.openPull({ 'a.py': python('brought_twice') });
    expect(await service.outcomes()).toContain('posted');
  }
  expect(service.writer.tasks.filter(({ name }) => name === 'brought_twice')).toHaveLength(1);
});
