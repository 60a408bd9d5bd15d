import { PgBoss } from 'pg-boss';
import type { Database } from '../store/index.ts';
import { feedbackJob } from './feedback.ts';
import type { CommandJob, FeedbackJob, PullRequestJob, Result, Services } from './job.ts';
import { reviewJob } from './review.ts';
import { summarizeJob } from './summarize.ts';

interface Jobs {
  review: PullRequestJob;
  summarize: CommandJob;
  feedback: FeedbackJob;
}

export type QueueName = keyof Jobs;

export interface JobEvent {
  queue: QueueName;
  job: PullRequestJob;
  seconds: number;
  /** An error means that the job will be tried again, until its attempts run out. */
  end: Result | { outcome: 'failed'; error: unknown };
}

export interface QueueOptions {
  onError(error: Error): void;
  /** The wait before a failed job's second attempt, which then doubles. GitHub asks for a minute. */
  retrySeconds?: number;
}

/**
 * Both policies run one job of a pull request at a time, across all processes. `stately` also keeps at most one
 * waiting, so a burst of pushes costs one review; other jobs all wait, lest one displace another.
 */
const POLICIES: Record<QueueName, string> = { review: 'stately', summarize: 'singleton', feedback: 'singleton' };
const RETRY_LIMIT = 7;
const SHUTDOWN_GRACE_MS = 25_000;

export class JobQueue {
  readonly #workers = new Map<QueueName, string>();

  private constructor(
    private readonly boss: PgBoss,
    private readonly database: Database,
    private readonly retrySeconds: number,
  ) {}

  static async open(database: Database, { onError, retrySeconds = 60 }: QueueOptions): Promise<JobQueue> {
    const db = {
      executeSql: async (text: string, values?: unknown[]) => ({ rows: await database.query(text, values) }),
    };
    const boss = new PgBoss({
      db,
      backend: database.backend,
      superviseIntervalSeconds: 15,
      monitorIntervalSeconds: 15,
    });
    boss.on('error', onError);
    await boss.start();
    for (const [name, policy] of Object.entries(POLICIES)) await boss.createQueue(name, { policy });
    return new JobQueue(boss, database, retrySeconds);
  }

  /** Resolves once the job is stored. A second job with the same `id`, a UUID, is dropped. */
  async add<Name extends QueueName>(queue: Name, job: Jobs[Name], id?: string): Promise<void> {
    await this.boss.send(queue, job, {
      id,
      singletonKey: `${job.repositoryId}#${job.number}`,
      group: { id: String(job.installationId) },
      retryLimit: RETRY_LIMIT,
      retryDelay: this.retrySeconds,
      retryBackoff: true,
      // A first index of a large repository is slow, so a dead worker is told by its heartbeat instead.
      expireInSeconds: 6 * 3600,
      heartbeatSeconds: 60,
    });
    const worker = this.#workers.get(queue);
    if (worker) this.boss.notifyWorker(worker);
  }

  async startWorkers(services: Services, onEnd: (event: JobEvent) => void): Promise<void> {
    const work = async <Name extends QueueName>(
      queue: Name,
      run: (services: Services, job: Jobs[Name], signal: AbortSignal) => Promise<Result>,
    ) => {
      const worker = await this.boss.work<Jobs[Name]>(queue, { pollingIntervalSeconds: 1 }, async (batch) => {
        for (const { data: job, signal } of batch) {
          const start = performance.now();
          const report = (end: JobEvent['end']) =>
            onEnd({ queue, job, end, seconds: (performance.now() - start) / 1000 });
          try {
            const result = await run(services, job, signal);
            // The webhook for the new head may have been lost.
            if (result.outcome === 'superseded') await this.add(queue, job);
            report(result);
          } catch (error) {
            report({ outcome: 'failed', error });
            // pg-boss stores what is thrown, and Octokit's errors carry the request, with source text.
            throw new Error((error as Error).message);
          }
        }
        // Looks for the next job at once.
        this.boss.notifyWorker(worker);
      });
      this.#workers.set(queue, worker);
    };
    await work('review', reviewJob);
    await work('summarize', summarizeJob);
    await work('feedback', feedbackJob);
  }

  /** The jobs that are waiting or running, in all processes. pg-boss's own counts are cached. */
  async unfinished(): Promise<{ queue: string; count: number }[]> {
    return this.database.query(
      `SELECT queue, (SELECT count(*)::integer FROM pgboss.job WHERE name = queue AND state < 'completed') AS count
       FROM unnest($1::text[]) AS queue`,
      [Object.keys(POLICIES)],
    );
  }

  /** Lets running jobs end. Those that take too long go back into the queue. */
  stop(): Promise<void> {
    return this.boss.stop({ graceful: true, timeout: SHUTDOWN_GRACE_MS });
  }
}
