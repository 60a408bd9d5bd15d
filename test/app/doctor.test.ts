import { generateKeyPairSync } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { serveRunner } from '../../model-runner/server.ts';
import type { Finding } from '../../src/app/doctor/index.ts';
import { GitHubStandIn } from '../github-stand-in/index.ts';
import { temporaryFolder } from '../support/files.ts';
import { ScriptedWriter } from '../support/scripted-writer.ts';
import { startPostgres } from './postgres.ts';
import { docwren } from './process.ts';

let github: GitHubStandIn;
beforeAll(async () => {
  github = await GitHubStandIn.start();
});
afterAll(() => github.close());

async function doctor(env: Record<string, string>, home = temporaryFolder()) {
  const { code, stdout } = await docwren(['doctor', '--format', 'json'], home, env).ended;
  const checks: Finding[] = JSON.parse(stdout).checks;
  return { code, ...Object.fromEntries(checks.map(({ check, status, detail }) => [check, `${status}: ${detail}`])) };
}

async function remoteRunner(token: string) {
  const server = await serveRunner(new ScriptedWriter(), { token: 'secret', device: 'cuda' });
  onTestFinished(() => server.close());
  return { DOCWREN_RUNNER_URL: server.url, DOCWREN_RUNNER_TOKEN: token };
}

const like = (pattern: RegExp) => expect.stringMatching(pattern);

it('passes a sound installation, and migrates nothing', async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  github.app.webhookUrl = 'https://docwren.test/api/github/webhooks';
  expect(
    await doctor({ ...github.environment, ...(await remoteRunner('secret')), DATABASE_URL: postgres.url }),
  ).toEqual({
    code: 0,
    credentials: 'ok: GitHub knows App 4242 as docwren-at-acme.',
    permissions: like(/^ok/),
    installations: 'ok: 1 installation, 0 suspended.',
    webhook: like(/^ok/),
    git: like(/^ok: git 2\./),
    database: like(/^ok: Postgres \d+.*, schema version 0\./),
    device: 'ok: The runner is on cuda, with protocol 2.',
    models: like(/^ok/),
  });
  expect(github.faults).toEqual([]);
});

it('names every fault at once, each with its remedy', async () => {
  const { app } = github;
  app.permissions = { ...app.permissions, pull_requests: 'read' };
  app.events = app.events.filter((event) => event !== 'push');
  app.webhookUrl = 'https://docwren.test/';
  const empty = temporaryFolder();
  const DATABASE_URL = `postgres://ann@${encodeURIComponent(empty)}/none`;
  expect(await doctor({ ...github.environment, ...(await remoteRunner('wrong')), PATH: empty, DATABASE_URL })).toEqual({
    code: 1,
    credentials: like(/^ok/),
    permissions: like(/^failed: The App lacks pull_requests: write, push\. Add/),
    installations: like(/^failed: Installation 77 lacks pull_requests: write/),
    webhook: like(/^failed: .*Make it end in \/api\/github\/webhooks/),
    git: like(/^failed: git is not on the PATH\. Install/),
    database: like(/^failed: .*Correct the address/),
    device: like(/^failed: .*refused the token/),
    models: like(/^failed: .*refused the token/),
  });
});

it("tells a key that is not the App's, and on a new machine downloads and makes nothing", async () => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const PRIVATE_KEY = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
  const home = temporaryFolder();
  expect(await doctor({ ...github.environment, PRIVATE_KEY }, home)).toMatchObject({
    code: 1,
    credentials: like(/^failed: GitHub refused the App's credentials.*Check APP_ID/),
    database: like(/^ok: `serve` will make/),
    device: like(/^ok: .*cpu/),
    models: like(/^warning: .*The first job downloads them/),
  });
  expect(readdirSync(home)).toEqual([]);
});
