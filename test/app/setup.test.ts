import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { serveRunner } from '../../model-runner/server.ts';
import { GitHubStandIn } from '../github-stand-in/index.ts';
import { findChromium, launchBrowser } from '../support/browser.ts';
import { temporaryFolder } from '../support/files.ts';
import { ScriptedWriter } from '../support/scripted-writer.ts';
import { anchors } from './harness.ts';
import { docwren, idle } from './process.ts';
import { python } from './samples.ts';

let github: GitHubStandIn;

beforeAll(async () => {
  github = await GitHubStandIn.start();
  await findChromium();
});
afterAll(() => github.close());

it('registers the App in a browser, and reviews with no restart', { timeout: 300_000 }, async () => {
  const home = temporaryFolder();
  const runner = await serveRunner(new ScriptedWriter());
  onTestFinished(() => runner.close());
  const site = { GHE_HOST: new URL(github.url).host, GHE_PROTOCOL: 'http' };
  const serve = docwren(['serve'], home, { ...site, DOCWREN_RUNNER_URL: runner.url });
  onTestFinished(async () => void (await serve.kill()));
  const link = await serve.says(/"setup":"(.*?)"/);
  const { origin } = new URL(link);

  const statuses = ['/healthz', '/readyz', '/', '/setup', '/setup?key=guess', '/setup/done?code=1&state=guess'];
  const status = async (path: string) => (await fetch(origin + path)).status;
  expect(await Promise.all(statuses.map(status))).toEqual([200, 503, 403, 403, 403, 403]);
  expect(await status(`/setup/done?code=expired&state=${new URL(link).searchParams.get('key')}`)).toBe(502);

  const browser = await launchBrowser();
  const page = await browser.newPage();
  page.setDefaultTimeout(100_000);
  const name = '"><img src=x> & wren';
  await page.goto(link);
  await page.getByLabel('Public address').fill(`${origin}/`);
  await page.getByLabel('Organization').fill('github.com/acme');
  await page.getByLabel('App name').fill(name);
  await page.getByRole('button', { name: 'Continue' }).click();
  expect(await page.getByRole('alert').textContent()).toMatch(/organization's login alone/);
  expect(await page.getByLabel('App name').inputValue()).toBe(name);
  await page.getByLabel('Organization').fill('acme');
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.getByText(`${name} will send webhooks`).waitFor();
  await page.getByRole('button', { name: 'Register on GitHub' }).click();
  await page.getByRole('link', { name: 'Create GitHub App' }).click();
  await page.getByRole('link', { name: 'Install it on your repositories' }).click();
  await page.getByRole('heading', { name: 'Install' }).waitFor();

  expect(github.app.registration).toMatchObject({
    organization: 'acme',
    manifest: { name, public: false, hook_attributes: { url: `${origin}/api/github/webhooks` } },
  });
  expect(github.app.registration?.manifest).toHaveProperty('default_permissions', {
    metadata: 'read',
    contents: 'read',
    issues: 'read',
    pull_requests: 'write',
  });
  expect(statSync(join(home, 'app.env')).mode & 0o777).toBe(0o600);

  expect(await serve.listening()).toBe(origin);
  expect((await fetch(link)).status).toBe(404);
  const pull = await github.createRepository().openPull({ 'a.py': python('refund') });
  await idle(origin);
  expect(anchors(pull)).toEqual(['a.py:1']);
  // The embedded database is the service's, so `stats` asks that.
  await pull.merge();
  await idle(origin);
  expect((await docwren(['stats'], home).ended).stdout).toMatch(/^all +0% +0 +0 +1 /m);
  expect(statSync(join(home, 'service.json')).mode & 0o777).toBe(0o600);
  const { code, log } = await serve.kill('SIGTERM');
  expect([code, log.includes(github.app.webhookSecret), github.faults]).toEqual([0, false, []]);

  // The saved file alone names the App and its server.
  const { stdout } = await docwren(['doctor'], home).ended;
  expect(stdout).toMatch(/^ok +credentials +GitHub knows App 4242/m);
  expect(stdout).toMatch(/^ok +database +Embedded Postgres \d+/m);
});

it('does not register a second App over credentials that it cannot read', async () => {
  const home = temporaryFolder();
  writeFileSync(join(home, 'app.env'), 'DOCWREN_APP_FORMAT=2\nAPP_ID=1\n');
  expect(await docwren(['serve'], home).ended).toMatchObject({
    code: 2,
    log: expect.stringMatching(/app\.env is damaged, or from a newer docwren/),
  });
});
