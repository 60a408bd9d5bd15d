// The fixtures were written by docwren 0.1.0, as it reviewed `pull.json` on the stand-in with a scripted model.
// A maintainer had dismissed the suggestions for `sift` and `pick`. The adapter's bytes and the App's key are mere words.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readEnvironment } from '../../src/app/environment.ts';
import { withSavedCredentials } from '../../src/app/saved-credentials.ts';
import { ledgerFile } from '../../src/cli/local/stored-files.ts';
import { anchors, Harness } from '../app/harness.ts';
import { docwren } from '../app/process.ts';
import { temporaryFolder } from '../support/files.ts';
import released from './fixtures/pull.json' with { type: 'json' };

const service = new Harness();
const fixture = (name: string) => join(import.meta.dirname, 'fixtures', name);
const unzipped = (file: string) => gunzipSync(readFileSync(file)).toString();

/** The rows of an export, with their times in one zone. */
function rowsOf(file: string): { table: string; row: object }[] {
  const inUtc = (_: string, value: unknown) => (/^\d{4}-\d\d-\d\dT/.test(`${value}`) ? Date.parse(`${value}`) : value);
  const [, ...lines] = unzipped(file).trim().split('\n');
  return lines.map((line) => JSON.parse(line, inUtc));
}

async function expectAllRows(home: string, env = {}): Promise<void> {
  const file = join(temporaryFolder(), 'again.gz');
  expect(await docwren(['export', file], home, env).ended).toMatchObject({ code: 0 });
  const now = rowsOf(file);
  for (const { table, row } of rowsOf(fixture('export.gz'))) {
    expect(now).toContainEqual({ table, row: expect.objectContaining(row) });
  }
}

test('its database opens whole, and nothing that it said or that was dismissed is suggested again', async () => {
  const { github } = service;
  const repository = Object.assign(github.createRepository(released.base), { id: released.repositoryId });
  const pull = await repository.openPull(released.change, { draft: true });
  await service.outcomes();
  for (const review of released.reviews) pull.addReview(github.app.bot, { ...review, event: 'COMMENT' });
  for (const body of released.answers) await pull.say(github.app.bot.login, body);
  const posted = anchors(pull);
  await service.restart({}, async () => {
    await service.sql(`DROP SCHEMA docwren, pgboss CASCADE; ${unzipped(fixture('database.sql.gz'))}`);
    await expectAllRows(temporaryFolder(), { DATABASE_URL: service.postgres.url });
  });

  pull.options.draft = false;
  await pull.push({ 'notes.txt': 'More.\n' });
  expect(await service.attempts()).toContainEqual(
    expect.objectContaining({ queue: 'review', outcome: 'nothing-to-say' }),
  );
  expect([pull.reviews.length, anchors(pull)]).toEqual([1, posted]);
  await pull.say('maintainer', '/summarize');
  await service.outcomes();
  expect(pull.answers).toHaveLength(released.answers.length);

  const next = await repository.openPull(released.change);
  await service.outcomes();
  expect(anchors(next)).toEqual(posted.filter((place) => !['pick.py:6', 'rank.py:6'].includes(place)));
  // Its adapter was tuned on another prompt.
  expect(service.logged.join()).toContain('adapter is set aside');
  expect(service.writer.requests.filter(({ adapter }) => adapter)).toEqual([]);
  expect(await service.sql("SELECT encode(bytes, 'escape') AS text FROM docwren.adapters")).toEqual([
    { text: 'an adapter' },
  ]);
});

test('its export is imported whole', async () => {
  const home = temporaryFolder();
  expect(await docwren(['import', fixture('export.gz')], home).ended).toMatchObject({ code: 0 });
  await expectAllRows(home);
});

test('its saved App is read', () => {
  const home = temporaryFolder();
  const { privateKey } = service.github.app;
  const saved = readFileSync(fixture('app-env.txt'), 'utf8');
  writeFileSync(join(home, 'app.env'), saved.replace(btoa('The test puts a key here.'), btoa(privateKey)));
  const env = withSavedCredentials({}, home);
  expect(env).toMatchObject({ GHE_HOST: 'ghe.example.com' });
  expect(readEnvironment(env)).toMatchObject({ appId: 7, privateKey, webhookSecret: 'not-a-secret' });
});

test("a clone's adapters are looked for where it kept them", () => {
  vi.stubEnv('DOCWREN_HOME', '/home');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(ledgerFile('/srv/shop')).toBe('/home/tuned/e7c7ea0ba435fd310e06a812/ledger.json');
});
