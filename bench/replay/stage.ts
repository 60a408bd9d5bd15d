import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Runner } from '../../model-runner/protocol.ts';
import { readEnvironment } from '../../src/app/environment.ts';
import { createLog, type Service, startService } from '../../src/app/index.ts';
import { SETTINGS_PATH } from '../../src/config/index.ts';
import type { Repository } from '../../src/git/index.ts';
import { REPORT_CHANNEL } from '../../src/jobs/pull/review.ts';
import { SourceParser } from '../../src/languages/index.ts';
import type { Candidate } from '../../src/review/candidate.ts';
import type { SuggestReport } from '../../src/review/index.ts';
import { CANDIDATES_CHANNEL } from '../../src/review/suggest.ts';
import { type Postgres, startPostgres } from '../../test/app/postgres.ts';
import { until } from '../../test/app/until.ts';
import { GitHubStandIn, type PullRequest } from '../../test/github-stand-in/index.ts';
import type { HostedRepository } from '../../test/github-stand-in/repository.ts';
import { MutedModel } from './muted-model.ts';

/** Pull requests go to this branch. The default one holds the settings alone, so that history stays as it was. */
export const BASE_BRANCH = 'history';
const PATIENCE_SECONDS = 3600;
const TRIED_AGAIN = ['superseded', 'postponed', 'awaits-model'];

interface JobLine {
  queue?: string;
  repositoryId?: number;
  number?: number;
  outcome?: string;
  err?: { message: string };
}

/** The App, with its queue, installed on the stand-in. */
export class Stage {
  readonly parser = new SourceParser();
  readonly #jobs: JobLine[] = [];
  readonly #reports: SuggestReport[] = [];
  readonly #noteReport = (report: unknown) => void this.#reports.push(report as SuggestReport);
  readonly #candidates: Candidate[] = [];
  readonly #noteCandidates = (candidates: unknown) => void this.#candidates.push(...(candidates as Candidate[]));
  #service: Service | undefined;

  private constructor(
    private readonly github: GitHubStandIn,
    private readonly postgres: Postgres,
    readonly model: MutedModel,
  ) {}

  static async start(model: Runner): Promise<Stage> {
    const github = await GitHubStandIn.start();
    // The embedded database would triple the size of this process, and with that the cost of each start of git.
    const postgres = await startPostgres();
    const stage = new Stage(github, postgres, new MutedModel(model));
    const home = join(github.folder, 'service');
    subscribe(REPORT_CHANNEL, stage.#noteReport);
    subscribe(CANDIDATES_CHANNEL, stage.#noteCandidates);
    stage.#service = await startService({
      ...readEnvironment({ ...github.environment, HOST: '127.0.0.1', PORT: '0', DOCWREN_QUIET_SECONDS: '0' }),
      databaseUrl: postgres.url,
      // So that the figures do not rest on the machine's speed.
      reviewSeconds: PATIENCE_SECONDS,
      role: 'all',
      concurrency: 1,
      home,
      clones: join(home, 'clones'),
      log: createLog('info', { write: (line) => stage.#jobs.push(JSON.parse(line)) }),
      runner: stage.model,
      parser: stage.parser,
    });
    github.app.webhookUrl = `${stage.#service.url}/api/github/webhooks`;
    return stage;
  }

  /** Hosts a clone's objects under no ref, so that the App can fetch only what a pull request's branches reach. */
  async host(clone: Repository, settings: string): Promise<HostedRepository> {
    const hosted = this.github.createRepository({ [SETTINGS_PATH]: settings });
    const objects = await clone.git(['rev-parse', '--path-format=absolute', '--git-path', 'objects']);
    const alternates = join(hosted.store.directory, 'objects/info/alternates');
    mkdirSync(dirname(alternates), { recursive: true });
    writeFileSync(alternates, objects);
    return hosted;
  }

  /** Waits for the App's next review of a pull request. Rejects when its job fails, or breaks a rule of GitHub's. */
  async reviewOf({ repository, number }: PullRequest): Promise<{ report: SuggestReport; candidates: Candidate[] }> {
    const isIt = (job: JobLine) =>
      ['review', 'write'].includes(job.queue ?? '') && job.repositoryId === repository.id && job.number === number;
    const { outcome, err } = await until(
      () => this.#jobs.splice(0).find((job) => isIt(job) && !TRIED_AGAIN.includes(job.outcome ?? '')),
      PATIENCE_SECONDS,
    );
    const report = this.#reports.splice(0).at(-1);
    const candidates = this.#candidates.splice(0);
    const fault = this.github.faults.splice(0)[0] ?? err?.message;
    if (fault || !report) throw new Error(fault ?? `The review ended as ${outcome}.`);
    return { report, candidates };
  }

  async stop(): Promise<void> {
    unsubscribe(REPORT_CHANNEL, this.#noteReport);
    unsubscribe(CANDIDATES_CHANNEL, this.#noteCandidates);
    await this.#service?.stop();
    await Promise.all([this.parser.close(), this.github.close(), this.postgres.stop()]);
  }
}
