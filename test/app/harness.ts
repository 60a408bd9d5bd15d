import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { readEnvironment } from '../../src/app/environment.ts';
import { createLog, type Service, startService } from '../../src/app/index.ts';
import { SourceParser } from '../../src/languages/index.ts';
import type { Delivery } from '../github-stand-in/app.ts';
import { type Files, GitHubStandIn, type Interceptor, type PullRequest } from '../github-stand-in/index.ts';
import type { PullRequestOptions } from '../github-stand-in/pull-request.ts';
import { type Script, ScriptedWriter } from '../support/scripted-writer.ts';
import { type Postgres, startPostgres } from './postgres.ts';
import { idle } from './process.ts';

export const SETTINGS = '.github/docwren.yml';

export const anchors = (pull: PullRequest) => pull.reviewComments.map(({ path, line }) => `${path}:${line}`).sort();

/** The whole service in this process, installed on a stand-in, for the tests of one file. */
export class Harness {
  script: Script | undefined;
  readonly writer = new ScriptedWriter((task, field) => this.script?.(task, field));
  readonly logged: string[] = [];
  github!: GitHubStandIn;
  postgres!: Postgres;
  home!: string;
  #service!: Service;
  readonly #parser = new SourceParser();
  #seen = 0;

  constructor() {
    beforeAll(async () => {
      this.github = await GitHubStandIn.start();
      this.home = await mkdtemp(join(tmpdir(), 'docwren-service-'));
      this.postgres = await startPostgres();
      await this.#start({});
      await this.outcomes();
    });
    afterEach(async () => {
      this.script = undefined;
      this.github.interceptors.clear();
      await this.outcomes();
      expect(this.github.faults.splice(0)).toEqual([]);
    });
    afterAll(async () => {
      await this.#service.stop();
      await Promise.all([this.#parser.close(), this.github.close(), this.postgres.stop()]);
      await rm(this.home, { recursive: true, force: true });
    });
  }

  get url(): string {
    return this.#service.url;
  }

  get lastDelivery(): Delivery {
    return this.github.app.deliveries.at(-1) as Delivery;
  }

  /** Waits for the queue to empty, and gives the log's lines on the attempts since the last call. */
  async attempts(): Promise<{ outcome: string; queue: string; [fact: string]: unknown }[]> {
    await idle(this.url);
    const lines = this.logged.slice(this.#seen).map((line) => JSON.parse(line));
    this.#seen = this.logged.length;
    // The clock may bring a redelivery at any time, and a job that awaits the model goes on as another.
    return lines.filter(
      ({ outcome, task, deliveries }) =>
        outcome && outcome !== 'awaits-model' && !(task === 'redeliver' && !deliveries),
    );
  }

  async outcomes(): Promise<string[]> {
    return (await this.attempts()).map(({ outcome }) => outcome);
  }

  /** Opens a pull request on a new repository, and waits for its review. */
  async reviewed(base: Files, change: Files, options?: PullRequestOptions) {
    const pull = await this.github.createRepository(base).openPull(change, options);
    return { pull, outcomes: await this.outcomes() };
  }

  /** Intercepts the next call of an operation only. */
  once(operation: string, interceptor: Interceptor): void {
    this.github.interceptors.set(operation, (call, proceed) => {
      this.github.interceptors.delete(operation);
      return interceptor(call, proceed);
    });
  }

  async restart(variables: Record<string, string> = {}, meanwhile = async () => {}): Promise<void> {
    await this.#service.stop();
    await meanwhile();
    await this.#start(variables);
  }

  async sql(text: string) {
    const client = new pg.Client(this.postgres.url);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  async #start(variables: Record<string, string>): Promise<void> {
    const { github, home } = this;
    const quick = { DOCWREN_RETRY_SECONDS: '1', DOCWREN_QUIET_SECONDS: '0' };
    const place = { HOST: '127.0.0.1', PORT: this.#service ? new URL(this.url).port : '0' };
    this.#service = await startService({
      ...readEnvironment({ ...github.environment, ...place, ...quick, DATABASE_URL: this.postgres.url, ...variables }),
      role: 'all',
      concurrency: 1,
      home,
      clones: join(home, 'clones'),
      log: createLog('trace', { write: (line) => this.logged.push(line) }),
      runner: this.writer,
      parser: this.#parser,
    });
    github.app.webhookUrl = `${this.url}/api/github/webhooks`;
  }
}
