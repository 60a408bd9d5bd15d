import { createPrivateKey } from 'node:crypto';
import { getPrivateKey } from '@probot/get-private-key';
import { UserError } from '../errors.ts';
import { type Pace, paceOf } from '../jobs/pace.ts';

export interface Credentials {
  appId: number;
  privateKey: string;
  webhookSecret: string;
}

export interface ServiceSettings {
  apiUrl: string;
  host: string;
  port: number;
  databaseUrl?: string;
  logLevel: string;
  pace: Pace;
  /** How long the writer may work on one review, summary or command. */
  reviewSeconds: number;
  maxCloneBytes: number;
  reindexCron: string;
  /** Without it, the service trains nothing. */
  trainCron?: string;
  trainMinutes: number;
}

export type ServiceConfig = Credentials & ServiceSettings;

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];
/** Probot falls back on it, so everybody knows it. */
const DEFAULT_SECRET = 'development';
const REGISTER = 'To register a new App, unset its other variables too. Otherwise set';
const KEY_REMEDY = "PRIVATE_KEY to the contents of the App's .pem file, or PRIVATE_KEY_PATH to its path.";

/** Reads Probot's variables and our own, and refuses those with which the service would be open or useless. */
export function readEnvironment(env: NodeJS.ProcessEnv): ServiceConfig {
  return { ...readCredentials(env), ...readServiceSettings(env) };
}

export function namesAnApp(env: NodeJS.ProcessEnv): boolean {
  return Boolean(env.APP_ID || env.PRIVATE_KEY || env.PRIVATE_KEY_PATH || env.WEBHOOK_SECRET);
}

function readCredentials(env: NodeJS.ProcessEnv): Credentials {
  const { APP_ID, WEBHOOK_SECRET } = env;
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
  return { appId: Number(APP_ID), privateKey, webhookSecret: WEBHOOK_SECRET };
}

export function readServiceSettings(env: NodeJS.ProcessEnv): ServiceSettings {
  const number = (name: string, otherwise: number, least: number, most: number) => {
    const text = env[name] || String(otherwise);
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new UserError(`${name} is "${text}".`, `Set it to a number from ${least} to ${most}.`);
  };
  const logLevel = env.LOG_LEVEL || 'info';
  if (!LOG_LEVELS.includes(logLevel)) {
    throw new UserError(`LOG_LEVEL is "${logLevel}".`, `Set it to one of ${LOG_LEVELS.join(', ')}.`);
  }
  return {
    apiUrl: readApiUrl(env),
    host: env.HOST || 'localhost',
    port: number('PORT', 3000, 0, 65_535),
    databaseUrl: readDatabaseUrl(env),
    logLevel,
    pace: paceOf(number('DOCWREN_RETRY_SECONDS', 60, 1, 600), number('DOCWREN_QUIET_SECONDS', 15, 0, 3600)),
    reviewSeconds: number('DOCWREN_REVIEW_SECONDS', 600, 1, 14_400),
    maxCloneBytes: number('DOCWREN_CLONES_MB', 10_000, 0, 100_000_000) * 1e6,
    reindexCron: env.DOCWREN_REINDEX_CRON || '17 3 * * *',
    trainCron: env.DOCWREN_TRAIN_CRON || undefined,
    trainMinutes: number('DOCWREN_TRAIN_MINUTES', 30, 1, 300),
  };
}

export function readDatabaseUrl({ DATABASE_URL }: NodeJS.ProcessEnv): string | undefined {
  if (!DATABASE_URL || /^postgres(ql)?:\/\//.test(DATABASE_URL)) return DATABASE_URL || undefined;
  throw new UserError('DATABASE_URL is no Postgres address.', 'Write it as postgres://USER:PASSWORD@HOST/DATABASE.');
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
