import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { allows, RegisteredApp } from './app.ts';
import { APP_OPERATIONS, convertManifest } from './app-operations.ts';
import { gitToken, serveGit } from './git-http.ts';
import type { Files } from './git-store.ts';
import { answerGraphql } from './graphql.ts';
import { OpenApi } from './openapi.ts';
import { type Answer, type Call, REPOSITORY_OPERATIONS } from './operations.ts';
import { PROPOSAL_OPERATIONS } from './proposal-operations.ts';
import { found, Refusal } from './refusal.ts';
import { serveRegistration } from './registration.ts';
import { HostedRepository, type Site } from './repository.ts';

export { user } from './app.ts';
export { fencedBlocks } from './apply-suggestions.ts';
export type { Files } from './git-store.ts';
export type { PullRequest } from './pull-request.ts';
export { RATE_LIMITS, Refusal } from './refusal.ts';

/** Stands between a request and its answer, to break or delay either. */
export type Interceptor = (call: Call, proceed: () => Promise<Answer>) => Promise<Answer>;

const API_PREFIX = '/api/v3';
const INSTALLED = 'apps/list-repos-accessible-to-installation';

/** A GitHub Enterprise Server on loopback, with one App installed, over real git repositories. */
export class GitHubStandIn implements Site {
  readonly app = new RegisteredApp();
  readonly folder = mkdtempSync(join(tmpdir(), 'docwren-github-'));
  /** By operation id. */
  readonly interceptors = new Map<string, Interceptor>();
  /** The ids of the operations that were called, in order. */
  readonly calls: string[] = [];
  /** Requests and answers that GitHub's description rules out, and calls that the stand-in does not have. */
  readonly faults: string[] = [];
  readonly repositories: HostedRepository[] = [];
  readonly #server = createServer((request, response) => {
    this.#handle(request, response).catch((error) => {
      // A client that is killed hangs up in the middle of a request.
      if (!(error instanceof Refusal) && error.code !== 'ECONNRESET') this.faults.push(String(error));
      sendJson(
        response,
        error.status ?? 500,
        JSON.stringify({ message: error.message, errors: error.errors }),
        error.headers,
      );
    });
  });
  #lastId = 1000;

  private constructor(private readonly api: OpenApi) {}

  static async start(): Promise<GitHubStandIn> {
    const github = new GitHubStandIn(await OpenApi.load());
    await once(github.#server.listen(0, '127.0.0.1'), 'listening');
    return github;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** The variables that point Probot here, and nowhere else. */
  get environment(): Record<string, string> {
    return {
      APP_ID: String(this.app.id),
      PRIVATE_KEY: this.app.privateKey,
      WEBHOOK_SECRET: this.app.webhookSecret,
      GHE_HOST: new URL(this.url).host,
      GHE_PROTOCOL: 'http',
      NO_SMEE_SETUP: 'true',
    };
  }

  nextId(): number {
    return ++this.#lastId;
  }

  createRepository(files: Files = {}): HostedRepository {
    const repository = new HostedRepository(this, files);
    this.repositories.push(repository);
    return repository;
  }

  async close(): Promise<void> {
    this.#server.close().closeAllConnections();
    await rm(this.folder, { recursive: true, force: true });
  }

  async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', this.url);
    if (url.pathname.startsWith(`${API_PREFIX}/`)) return this.#handleApi(url, request, response);
    if (url.pathname === '/api/graphql') return this.#handleGraphql(request, response);
    if (await serveRegistration(this.app, url, request, response)) return;
    const [, owner, repo, rest] = found(/^\/([^/]+)\/([^/]+)\.git(\/.*)$/.exec(url.pathname) ?? undefined);
    response.setHeader('www-authenticate', 'Basic realm="GitHub"');
    const { store } = this.#authorize(gitToken(request), { owner, repo }, ['contents', 'read']);
    await serveGit(store.directory, new URL(`${rest}${url.search}`, this.url), request, response);
  }

  async #handleApi(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = this.api.route(request.method ?? '', url.pathname.slice(API_PREFIX.length));
    if (!route) throw this.#fault(404, `no route ${request.method} ${url.pathname}`);
    const call = {
      params: { ...Object.fromEntries(url.searchParams), ...route.params },
      body: JSON.parse((await text(request)) || '{}'),
    };
    const fault = this.api.faultInRequest(route, url.searchParams, call.body);
    if (fault) throw this.#fault(422, fault);

    const id = route.operation.operationId;
    const proceed = () => this.#perform(id, credentialOf(request), call);
    this.calls.push(id);
    const [status, whole] = await (this.interceptors.get(id)?.(call, proceed) ?? proceed());
    const body = withBigIntegers(paged(id, whole, url, response));
    const invented = this.api.faultInAnswer(route, status, JSON.parse(body));
    if (invented) throw this.#fault(500, invented);
    sendJson(response, status, body);
  }

  async #handleGraphql(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = JSON.parse(await text(request));
    const token = credentialOf(request);
    const proceed = async (): Promise<Answer> => {
      const result = await answerGraphql(body, this.#reachable(token), this.app.grantOf(token));
      // Only a request that does not fit the schema has no data at all.
      if (!('data' in result)) this.faults.push(String(result.errors));
      return [200, result];
    };
    this.calls.push('graphql');
    const [status, result] = await (this.interceptors.get('graphql')?.({ params: {}, body }, proceed) ?? proceed());
    sendJson(response, status, JSON.stringify(result));
  }

  async #perform(id: string, credential: string, call: Call): Promise<Answer> {
    if (id === 'apps/create-from-manifest') return convertManifest(this, call);
    if (id === INSTALLED) return [200, this.#reachable(credential)];
    const asApp = APP_OPERATIONS[id];
    if (asApp) {
      this.app.verifyJwt(credential);
      return asApp(this, call);
    }
    const operation = REPOSITORY_OPERATIONS[id] ?? PROPOSAL_OPERATIONS[id];
    if (!operation) throw this.#fault(501, `the stand-in has no ${id}`);
    return operation.answer(
      this.#authorize(credential, call.params, operation.needs),
      call,
      this.app.grantOf(credential).actor,
    );
  }

  #authorize(token: string, place: { owner?: string; repo?: string }, needs: [string, 'read' | 'write']) {
    const { permissions } = this.app.grantOf(token);
    const repository = found(
      this.#reachable(token).find(({ owner, name }) => owner === place.owner && name === place.repo),
    );
    if (!allows(permissions, ...needs)) throw new Refusal(403, 'Resource not accessible by integration');
    return repository;
  }

  #reachable(token: string): HostedRepository[] {
    const { repositoryIds } = this.app.grantOf(token);
    return this.repositories.filter(({ id, installationId }) => installationId !== null && repositoryIds.includes(id));
  }

  #fault(status: number, message: string): Refusal {
    this.faults.push(message);
    return new Refusal(status, message);
  }
}

function credentialOf(request: IncomingMessage): string {
  return request.headers.authorization?.replace(/^(bearer|token) /i, '') ?? '';
}

function paged(operation: string, items: unknown, url: URL, response: ServerResponse): unknown {
  if (!Array.isArray(items)) return items;
  const key = operation === 'apps/list-webhook-deliveries' ? 'cursor' : 'page';
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const number = Number(url.searchParams.get(key) ?? 1);
  if (number * size < items.length) {
    const next = new URL(url);
    next.searchParams.set(key, String(number + 1));
    response.setHeader('link', `<${next}>; rel="next"`);
  }
  const page = items.slice((number - 1) * size, number * size);
  return operation === INSTALLED ? { total_count: items.length, repositories: page } : page;
}

function withBigIntegers(value: unknown): string {
  const text = JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? `bigint:${each}` : each));
  return text.replace(/"bigint:(\d+)"/g, '$1');
}

function sendJson(response: ServerResponse, status: number, json: string, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers }).end(json);
}
