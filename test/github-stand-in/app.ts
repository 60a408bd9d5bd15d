import { createHmac, generateKeyPairSync, randomBytes, randomUUID, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Refusal } from './refusal.ts';

export type Permissions = Record<string, 'read' | 'write'>;

export interface Grant {
  repositoryIds: number[];
  permissions: Permissions;
  expires: number;
  /** Who its comments are from. */
  actor: User;
}

export interface User {
  login: string;
  type: 'User' | 'Bot';
}

export interface Delivery {
  id: string;
  event: string;
  payload: object;
}

export interface Attempt {
  id: bigint;
  delivery: Delivery;
  at: Date;
  /** 0 when nobody answered. */
  status: number;
}

export function user(login: string): User {
  return { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
}

export function allows(held: Permissions, name: string, level: 'read' | 'write'): boolean {
  return held[name] === 'write' || held[name] === level;
}

const HOUR_MS = 3_600_000;
const ALWAYS_SENT = ['installation', 'installation_repositories'];
const manifest = parse(readFileSync(new URL('../../app.yml', import.meta.url), 'utf8'));

/** The App as registered from app.yml: it holds no permission, and hears no event, that the file does not ask for. */
export class RegisteredApp {
  readonly id = 4242;
  readonly installationId = 77;
  readonly slug = 'docwren-at-acme';
  readonly bot = user(`${this.slug}[bot]`);
  readonly webhookSecret = randomBytes(20).toString('hex');
  readonly tokens = new Map<string, Grant>();
  readonly deliveries: Delivery[] = [];
  readonly attempts: Attempt[] = [];
  readonly installations = new Map<number, { isSuspended?: boolean; permissions?: Permissions }>([[77, {}]]);
  permissions: Permissions = manifest.default_permissions;
  events: string[] = manifest.default_events;
  /** What a browser has sent in the manifest flow. */
  registration?: { organization?: string; manifest: object; code: string | null };
  /** While it is null, deliveries are recorded but not sent. */
  webhookUrl: string | null = null;
  /** While it is a list, deliveries wait in it, for a test to send in any order. */
  held: Delivery[] | null = null;
  readonly #keys = generateKeyPairSync('rsa', { modulusLength: 2048 });

  get privateKey(): string {
    return this.#keys.privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
  }

  verifyJwt(jwt: string): void {
    const [header = '', claims = '', signature = ''] = jwt.split('.');
    const signed = Buffer.from(`${header}.${claims}`);
    if (!verify('RSA-SHA256', signed, this.#keys.publicKey, Buffer.from(signature, 'base64url'))) {
      throw new Refusal(401, 'A JSON web token could not be decoded');
    }
    const { iss, iat, exp } = JSON.parse(Buffer.from(claims, 'base64url').toString());
    const now = Date.now() / 1000;
    if (Number(iss) !== this.id) throw new Refusal(404, 'Integration not found');
    if (!(iat <= now && now < exp && exp <= now + 600)) throw new Refusal(401, "'Expiration time' claim is invalid");
  }

  issueToken(repositoryIds: number[], permissions = this.permissions, actor = this.bot) {
    if (!Object.entries(permissions).every(([name, level]) => allows(this.permissions, name, level))) {
      throw new Refusal(422, 'The permissions requested are not granted to this installation.');
    }
    const token = `ghs_${this.id}_${randomBytes(150).toString('base64url')}`;
    const expires = Date.now() + HOUR_MS;
    this.tokens.set(token, { repositoryIds, permissions, expires, actor });
    return { token, permissions, expires_at: new Date(expires).toISOString() };
  }

  grantOf(token: string): Grant {
    const grant = this.tokens.get(token);
    if (!grant || grant.expires <= Date.now()) throw new Refusal(401, 'Bad credentials');
    return grant;
  }

  /** GitHub sends a delivery once, whatever the answer. */
  async announce(event: string, payload: object, installationId = this.installationId): Promise<void> {
    if (![...this.events, ...ALWAYS_SENT].includes(event)) return;
    const delivery = { id: randomUUID(), event, payload: { ...payload, installation: { id: installationId } } };
    this.deliveries.push(delivery);
    if (this.held) this.held.push(delivery);
    else if (this.webhookUrl !== null) await this.deliver(delivery);
  }

  /** Sends a delivery, or sends it again under the same GUID, and returns the status of the answer. */
  async deliver(delivery: Delivery, secret = this.webhookSecret): Promise<number> {
    const status = await this.#send(delivery, secret).catch(() => 0);
    // Real ids are past what a double can tell apart.
    const id = 2n ** 60n + BigInt(this.attempts.length);
    if (secret === this.webhookSecret) this.attempts.push({ id, delivery, at: new Date(), status });
    return status;
  }

  async #send({ id, event, payload }: Delivery, secret: string): Promise<number> {
    const body = JSON.stringify(payload);
    const headers = {
      'content-type': 'application/json',
      'x-github-event': event,
      'x-github-delivery': id,
      'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    };
    const answer = await fetch(this.webhookUrl as string, {
      method: 'POST',
      headers,
      body,
      signal: AbortSignal.timeout(30_000),
    });
    await answer.arrayBuffer();
    return answer.status;
  }
}
