import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { UserError } from '../errors.ts';
import { type Credentials, namesAnApp } from './environment.ts';

const VERSION = '1';

export const credentialsFile = (home: string) => join(home, 'app.env');

/** In the form that Docker's `env_file` and systemd's `EnvironmentFile` read, for the other machines. */
export async function saveCredentials(home: string, credentials: Credentials, apiUrl: string): Promise<void> {
  const { host, protocol, pathname } = new URL(apiUrl);
  const variables = {
    DOCWREN_APP_FORMAT: VERSION,
    APP_ID: credentials.appId,
    PRIVATE_KEY: Buffer.from(credentials.privateKey).toString('base64'),
    WEBHOOK_SECRET: credentials.webhookSecret,
    ...(pathname !== '/' && { GHE_HOST: host, GHE_PROTOCOL: protocol.slice(0, -1) }),
  };
  const lines = Object.entries(variables).map(([name, value]) => `${name}=${value}\n`);
  await writeWhole(credentialsFile(home), lines.join(''), { mode: 0o600 });
}

/** The environment, with the App that was registered here unless it names one itself. */
export function withSavedCredentials(env: NodeJS.ProcessEnv, home: string): NodeJS.ProcessEnv {
  const file = credentialsFile(home);
  if (namesAnApp(env) || !existsSync(file)) return env;
  const saved: NodeJS.ProcessEnv = { ...parseEnv(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')) };
  if (saved.DOCWREN_APP_FORMAT === VERSION && namesAnApp(saved)) return { ...env, ...saved };
  throw new UserError(`${file} is damaged, or from a newer docwren.`, 'Upgrade, or delete it to register a new App.');
}
