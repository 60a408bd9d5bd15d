import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { allows, RegisteredApp } from './app.ts';
import { gitToken, serveGit } from './git-http.ts';
import type { Files } from './git-store.ts';
import { OpenApi } from './openapi.ts';
import { type Answer, APP_OPERATIONS, type Call, REPOSITORY_OPERATIONS } from './operations.ts';
import { found, Refusal } from './refusal.ts';
import { HostedRepository, type Site } from './repository.ts';

export { user } from './app.ts';
export { fencedBlocks } from './apply-suggestions.ts';
export type { Files } from './git-store.ts';
export type { PullRequest } from './pull-request.ts';
export { Refusal } from './refusal.ts';

/** Stands between a request and its answer, to break or delay either. */
export type Interceptor = (call: Call, proceed: () => Promise<Answer>) => Promise<Answer>;

const API_PREFIX = '/api/v3';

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
  readonly #repositories: HostedRepository[] = [];
  readonly #server = createServer((request, response) => {
    this.#handle(request, response).catch((error) => {
      if (!(error instanceof Refusal)) this.faults.push(String(error));
      sendJson(response, error.status ?? 500, { message: error.message, errors: error.errors });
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
    this.#repositories.push(repository);
    return repository;
  }

  async close(): Promise<void> {
    this.#server.close().closeAllConnections();
    await rm(this.folder, { recursive: true, force: true });
  }

  async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', this.url);
    if (url.pathname.startsWith(`${API_PREFIX}/`)) return this.#handleApi(url, request, response);
    const [, owner, repo, rest] = found(/^\/([^/]+)\/([^/]+)\.git(\/.*)$/.exec(url.pathname) ?? undefined);
    response.setHeader('www-authenticate', 'Basic realm="GitHub"');
    const { store } = this.#authorize(gitToken(request), { owner, repo }, ['contents', 'read']);
    await serveGit(store.directory, new URL(`${rest}${url.search}`, this.url), request, response);
  }

  async #handleApi(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = this.api.route(request.method ?? '', url.pathname.slice(API_PREFIX.length));
    if (!route) throw this.#fault(404, `no route ${request.method} ${url.pathname}`);
    const call = { params: route.params, body: JSON.parse((await text(request)) || '{}') };
    const fault = this.api.faultInRequest(route, url.searchParams, call.body);
    if (fault) throw this.#fault(422, fault);

    const id = route.operation.operationId;
    const credential = request.headers.authorization?.replace(/^(bearer|token) /i, '') ?? '';
    const proceed = () => this.#perform(id, credential, call);
    this.calls.push(id);
    const [status, whole] = await (this.interceptors.get(id)?.(call, proceed) ?? proceed());
    const body = JSON.parse(JSON.stringify(Array.isArray(whole) ? page(whole, url, response) : whole));
    const invented = this.api.faultInAnswer(route, status, body);
    if (invented) throw this.#fault(500, invented);
    sendJson(response, status, body);
  }

  async #perform(id: string, credential: string, call: Call): Promise<Answer> {
    const asApp = APP_OPERATIONS[id];
    if (asApp) {
      this.app.verifyJwt(credential);
      return asApp(this.app, this.#repositories, call);
    }
    const operation = REPOSITORY_OPERATIONS[id];
    if (!operation) throw this.#fault(501, `the stand-in has no ${id}`);
    return operation.answer(this.#authorize(credential, call.params, operation.needs), call);
  }

  #authorize(token: string, place: { owner?: string; repo?: string }, needs: [string, 'read' | 'write']) {
    const { repositoryIds, permissions } = this.app.grantOf(token);
    const reachable = this.#repositories.filter(({ id, installed }) => installed && repositoryIds.includes(id));
    const repository = found(reachable.find(({ owner, name }) => owner === place.owner && name === place.repo));
    if (!allows(permissions, ...needs)) throw new Refusal(403, 'Resource not accessible by integration');
    return repository;
  }

  #fault(status: number, message: string): Refusal {
    this.faults.push(message);
    return new Refusal(status, message);
  }
}

function page(items: unknown[], url: URL, response: ServerResponse): unknown[] {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const number = Number(url.searchParams.get('page') ?? 1);
  if (number * size < items.length) {
    const next = new URL(url);
    next.searchParams.set('page', String(number + 1));
    response.setHeader('link', `<${next}>; rel="next"`);
  }
  return items.slice((number - 1) * size, number * size);
}

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' }).end(JSON.stringify(body));
}
