import { createPrivateKey } from 'node:crypto';
import { getPrivateKey } from '@probot/get-private-key';
import { UserError } from '../errors.ts';

export interface ServiceConfig {
  appId: number;
  privateKey: string;
  webhookSecret: string;
  apiUrl: string;
  host: string;
  port: number;
  databaseUrl?: string;
  logLevel: string;
}

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];
/** Probot falls back on it, so everybody knows it. */
const DEFAULT_SECRET = 'development';
const REGISTER = "Register the App as docwren's docs/app.md describes, and set";
const KEY_REMEDY = "PRIVATE_KEY to the contents of the App's .pem file, or PRIVATE_KEY_PATH to its path.";

/** Reads Probot's variables, and refuses those with which the service would be open or useless. */
export function readEnvironment(env: NodeJS.ProcessEnv): ServiceConfig {
  const { APP_ID, WEBHOOK_SECRET, HOST, DATABASE_URL } = env;
  if (!/^[1-9]\d*$/.test(APP_ID ?? '')) {
    const problem = APP_ID ? `APP_ID is "${APP_ID}", which is not a number.` : 'APP_ID is not set.';
    throw new UserError(problem, `${REGISTER} APP_ID to the "App ID" on its settings page.`);
  }
  const privateKey = readPrivateKey(env);
  if (!WEBHOOK_SECRET?.trim() || WEBHOOK_SECRET === DEFAULT_SECRET) {
    throw new UserError(
      `WEBHOOK_SECRET is ${WEBHOOK_SECRET?.trim() ? "Probot's default" : 'not set'}, so anybody could forge a webhook.`,
      "Make one with `openssl rand -hex 32`, and put it both there and on the App's settings page.",
    );
  }
  const port = env.PORT || '3000';
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new UserError(`PORT is "${port}".`, 'Set it to a number from 0 to 65535.');
  }
  const logLevel = env.LOG_LEVEL || 'info';
  if (!LOG_LEVELS.includes(logLevel)) {
    throw new UserError(`LOG_LEVEL is "${logLevel}".`, `Set it to one of ${LOG_LEVELS.join(', ')}.`);
  }
  if (DATABASE_URL && !/^postgres(ql)?:\/\//.test(DATABASE_URL)) {
    throw new UserError('DATABASE_URL is no Postgres address.', 'Write it as postgres://USER:PASSWORD@HOST/DATABASE.');
  }
  return {
    appId: Number(APP_ID),
    privateKey,
    webhookSecret: WEBHOOK_SECRET,
    apiUrl: readApiUrl(env),
    host: HOST || 'localhost',
    port: Number(port),
    databaseUrl: DATABASE_URL,
    logLevel,
  };
}

function readPrivateKey(env: NodeJS.ProcessEnv): string {
  let key: string | null;
  try {
    key = getPrivateKey({ env });
    if (key) createPrivateKey(key);
  } catch (cause) {
    const source = env.PRIVATE_KEY ? 'PRIVATE_KEY' : env.PRIVATE_KEY_PATH || 'the .pem files of this folder';
    throw new UserError(`Cannot read a private key from ${source}.`, `Set ${KEY_REMEDY}`, { cause });
  }
  if (!key) throw new UserError('PRIVATE_KEY is not set.', `${REGISTER} ${KEY_REMEDY}`);
  return key;
}

function readApiUrl({ GHE_HOST, GHE_PROTOCOL }: NodeJS.ProcessEnv): string {
  if (!GHE_HOST) return 'https://api.github.com';
  const url = `${GHE_PROTOCOL || 'https'}://${GHE_HOST}/api/v3`;
  if (/^https?:\/\/[^/]+\/api\/v3$/.test(url) && URL.canParse(url)) return url;
  throw new UserError(
    `GHE_HOST and GHE_PROTOCOL give the address ${url}.`,
    'Set GHE_HOST to a bare host, such as github.example.com, and GHE_PROTOCOL to https or http.',
  );
}
