// Leads through registering a GitHub App in the browser, and saves its credentials.
import { randomBytes } from 'node:crypto';
import { access, constants, mkdir } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import type { Logger } from 'pino';
import { isSameSecret } from '../../../model-runner/http/same-secret.ts';
import { UserError } from '../../errors.ts';
import { createClient } from '../../github/access.ts';
import type { ServiceSettings } from '../environment.ts';
import { type Answer, listen, OK, readBody } from '../http.ts';
import { readManifest } from '../manifest.ts';
import { WEBHOOK_PATH } from '../paths.ts';
import { credentialsFile, saveCredentials } from '../saved-credentials.ts';
import { type Choices, choicesPage, confirmationPage, donePage, refusalPage } from './pages.ts';

const MAX_FORM_BYTES = 4096;
const NO_KEY = refusalPage(403, 'Open the link that `docwren serve` wrote in its log. It changes at each start.');
const NOT_READY: Answer = { status: 503, text: 'No App is registered yet. The log has the link to do it.\n' };

/**
 * Leads through GitHub's manifest flow, and ends when the credentials are saved under `home`. Returns the port that it
 * used. Each step needs a key from the log, or a passer-by could register an App of their own.
 */
export async function setUp(settings: ServiceSettings, home: string, log: Logger): Promise<number> {
  await checkWritable(home);
  const key = randomBytes(24).toString('base64url');
  const isKey = (given: string | null) => isSameSecret(given ?? '', key);
  let finish = () => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });

  const listener = await listen(
    {
      'GET /healthz': async () => OK,
      'GET /readyz': async () => NOT_READY,
      [`POST ${WEBHOOK_PATH}`]: async () => NOT_READY,
      'GET /': async () => NO_KEY,
      'GET /setup': async (_, query) =>
        isKey(query.get('key')) ? choicesPage({ address: '', organization: '', name: readManifest().name }) : NO_KEY,
      'POST /setup': async (request, query) => (isKey(query.get('key')) ? confirm(request, settings, key) : NO_KEY),
      'GET /setup/done': async (_, query) => {
        if (!isKey(query.get('state'))) return NO_KEY;
        const answer = await convert(query.get('code') ?? '', settings, home);
        if (answer.status === 200) finish();
        return answer;
      },
    },
    { ...settings, log },
  );
  const link = `${listener.url.replace(/0\.0\.0\.0|\[::\]/, 'localhost')}/setup?key=${key}`;
  log.warn({ setup: link }, `No GitHub App is registered yet. Open ${link} to do it, or set APP_ID.`);
  await finished;
  await listener.close();
  return Number(new URL(listener.url).port || 80);
}

async function confirm(request: IncomingMessage, { apiUrl }: ServiceSettings, key: string): Promise<Answer> {
  const form = new URLSearchParams((await readBody(request, MAX_FORM_BYTES)) ?? '');
  const [address = '', organization = '', name = ''] = ['address', 'organization', 'name'].map((field) =>
    form.get(field)?.trim(),
  );
  const problem = faultIn({ address, organization, name });
  if (problem) return choicesPage({ address, organization, name }, problem);

  const { origin, pathname } = new URL(address);
  const base = origin + pathname.replace(WEBHOOK_PATH, '').replace(/\/$/, '');
  const site = apiUrl === 'https://api.github.com' ? 'https://github.com' : new URL(apiUrl).origin;
  const owner = organization ? `/organizations/${organization}` : '';
  const manifest = {
    ...readManifest(),
    name,
    url: base,
    hook_attributes: { url: base + WEBHOOK_PATH },
    // Back to where the browser is, since the public address may forward only webhooks.
    redirect_url: `${request.headers.origin ?? `http://${request.headers.host}`}/setup/done`,
  };
  return confirmationPage(`${site}${owner}/settings/apps/new?state=${key}`, manifest);
}

function faultIn({ address, organization, name }: Choices): string | null {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return 'Start the public address with https://.';
  if (!/^[\w-]*$/.test(organization)) return "Give the organization's login alone, as it stands in its address.";
  return name.length > 0 && name.length <= 34 ? null : 'Give the App a name of 34 characters at most.';
}

async function convert(code: string, { apiUrl, pace }: ServiceSettings, home: string): Promise<Answer> {
  const { apps } = createClient(null, { apiUrl, ...pace });
  const app = await apps.createFromManifest({ code }).then(
    ({ data }) => data,
    (error: Error) => error,
  );
  if (app instanceof Error) {
    return refusalPage(
      502,
      `GitHub gave no credentials: ${app.message}. Reload this page; after an hour, start again.`,
    );
  }
  const webhookSecret = app.webhook_secret || randomBytes(32).toString('hex');
  await saveCredentials(home, { appId: app.id, privateKey: app.pem, webhookSecret }, apiUrl);
  return donePage(`${app.html_url}/installations/new`, credentialsFile(home), !app.webhook_secret);
}

/** GitHub hands out the private key only once. */
async function checkWritable(home: string): Promise<void> {
  try {
    await mkdir(home, { recursive: true, mode: 0o700 });
    await access(home, constants.W_OK);
  } catch (cause) {
    throw new UserError(`Cannot write to ${home}.`, 'Set DOCWREN_HOME to a writable folder.', { cause });
  }
}
