import { createHash, randomBytes } from 'node:crypto';
import { type JobInsert, PgBoss } from 'pg-boss';
import { Batcher } from '../../model-runner/http/batcher.ts';
import type { Database } from '../store/index.ts';
import type { Job, QueueName, UpkeepJob } from './job.ts';
import type { Pace } from './pace.ts';

export interface QueueOptions {
  pace: Pace;
  onError(error: Error): void;
}

export interface Backlog {
  queue: QueueName;
  /** Waiting or running. */
  count: number;
  /** How long the oldest job that could run has waited. */
  oldestSeconds: number;
}

/**
 * Both policies run one job of a key at a time, across all processes. `stately` also keeps at most one waiting, so a
 * burst of pushes costs one review; other jobs all wait, lest one displace another.
 */
const POLICIES: Record<QueueName, string> = {
  review: 'stately',
  command: 'singleton',
  write: 'stately',
  feedback: 'singleton',
  index: 'stately',
  train: 'stately',
  upkeep: 'stately',
};
export const QUEUES = Object.keys(POLICIES) as QueueName[];

/** Tries for about a day. */
const RETRIES = { retryLimit: 28, retryBackoff: true, retryDelayMax: 3600 };
const MAX_BATCH = 200;
const SHUTDOWN_GRACE_MS = 25_000;

export class JobQueue {
  /** Called when a job that can run at once has been stored. */
  onAdded: (queue: QueueName) => void = () => {};

  readonly #batcher = new Batcher();
  readonly #stopper = new AbortController();
  /** For a job too long to be waited for. */
  readonly stopping: AbortSignal = this.#stopper.signal;

  private constructor(
    readonly boss: PgBoss,
    private readonly database: Database,
    readonly pace: Pace,
  ) {}

  static async open(database: Database, { pace, onError }: QueueOptions): Promise<JobQueue> {
    const db = {
      executeSql: async (text: string, values?: unknown[]) => ({ rows: await database.query(text, values) }),
    };
    const seconds = Math.ceil(pace.timeoutSeconds / 4);
    const boss = new PgBoss({
      db,
      backend: database.backend,
      superviseIntervalSeconds: seconds,
      monitorIntervalSeconds: seconds,
    });
    boss.on('error', onError);
    await boss.start();
    for (const [name, policy] of Object.entries(POLICIES)) await boss.createQueue(name, { policy });
    return new JobQueue(boss, database, pace);
  }

  /** Resolves once the job is stored. If the same work is already waiting, that takes on the delay and the request. */
  async add(job: Job, delaySeconds = 0): Promise<void> {
    const { queue, data } = job;
    const [singletonKey, startAfter] = [keyOf(job), delaySeconds > 0 ? Math.ceil(delaySeconds) : undefined];
    const entry = { id: idOf(job), data, singletonKey, startAfter: startAfter?.toString() };
    const request = 'requestedBy' in data ? { requestedBy: data.requestedBy } : {};
    const isRequest = 'requestedBy' in request;
    // The waiting job may start between the two calls.
    while (!(await this.#store(job, entry))) {
      if (queue === 'write') {
        if (await this.#restart(singletonKey, request)) break;
      } else {
        if (queue !== 'review' || !(isRequest || startAfter)) break;
        const change = isRequest ? data : undefined;
        if ((await this.boss.update(queue, change, { singletonKey, startAfter })).updated > 0) break;
      }
    }
    if (!startAfter) this.onAdded(queue);
  }

  /** Whichever process is running when the time comes adds the job, once. With no `cron`, none does. */
  schedule(task: UpkeepJob['task'], cron: string | undefined): Promise<void> {
    if (!cron) return this.boss.unschedule('upkeep', task);
    const options = { ...this.#attempts(), key: task, singletonKey: task, missed: 'once' } as const;
    return this.boss.schedule('upkeep', cron, { task }, options);
  }

  /** In all processes. pg-boss's own counts are cached. */
  backlog(): Promise<Backlog[]> {
    return this.database.query(
      `SELECT queue, count(id)::integer AS count,
         greatest(0, extract(epoch FROM now() - min(start_after) FILTER (WHERE state < 'active')))::float8 AS "oldestSeconds"
       FROM unnest($1::text[]) AS queue LEFT JOIN pgboss.job ON name = queue AND state < 'completed'
       GROUP BY queue ORDER BY queue`,
      [QUEUES],
    );
  }

  /** Whether a review or a command is running or could run, in any process. */
  async hasUrgentWork(): Promise<boolean> {
    const rows = await this.database.query(
      "SELECT FROM pgboss.job WHERE name IN ('review', 'command', 'write') AND state < 'completed' AND start_after <= now() LIMIT 1",
    );
    return rows.length > 0;
  }

  /** Whether any job has the model or waits for it. */
  async isModelBusy(): Promise<boolean> {
    return (
      (await this.database.query("SELECT FROM pgboss.job WHERE name = 'write' AND state < 'completed' LIMIT 1"))
        .length > 0
    );
  }

  /** Whether another installation's job waits for the model, and could have it if a worker were free. */
  async isAnotherWaiting(installationId: number): Promise<boolean> {
    const rows = await this.database.query(
      `SELECT FROM pgboss.job WHERE name = 'write' AND state < 'active' AND start_after <= now() AND group_id <> $1
         AND singleton_key NOT IN (SELECT singleton_key FROM pgboss.job WHERE name = 'write' AND state = 'active')
       LIMIT 1`,
      [String(installationId)],
    );
    return rows.length > 0;
  }

  /** The jobs that are waiting or running, oldest first. */
  unfinished(): Promise<Job[]> {
    return this.database.query(
      "SELECT name AS queue, data FROM pgboss.job WHERE name = ANY($1) AND state < 'completed' ORDER BY created_on",
      [QUEUES],
    );
  }

  /** Deletes the jobs of these repositories, whether waiting, running or done. */
  async forget(repositoryIds: number[]): Promise<void> {
    await this.database.query("DELETE FROM pgboss.job WHERE name = ANY($1) AND data->>'repositoryId' = ANY($2)", [
      QUEUES,
      repositoryIds.map(String),
    ]);
  }

  /** Lets running jobs end. Those that take too long go back into the queue. */
  stop(): Promise<void> {
    this.#stopper.abort();
    return this.boss.stop({ graceful: true, timeout: SHUTDOWN_GRACE_MS });
  }

  /** Gives a waiting job its whole time budget again, since it now stands for a newer head too. False if there is none. */
  async #restart(key: string, request: object): Promise<boolean> {
    const rows = await this.database.query(
      `UPDATE pgboss.job SET data = (data - 'spentSeconds') || $2::text::jsonb
       WHERE name = 'write' AND singleton_key = $1 AND state = 'created' RETURNING id`,
      [key, JSON.stringify(request)],
    );
    return rows.length > 0;
  }

  /** False when the same work is already there. In a burst, an installation's jobs share one statement. */
  async #store({ queue, data }: Job, entry: JobInsert & { id: string }): Promise<boolean> {
    const group = 'installationId' in data ? { id: String(data.installationId) } : undefined;
    const run = async (entries: (typeof entry)[]) => {
      const turn = group ? await this.#nextTurn(queue, group.id) : 0;
      const jobs = entries.map((each, index) => ({ ...this.#attempts(), ...each, group, priority: turn - index }));
      const stored = (await this.boss.insert(queue, jobs, { returnId: true })) ?? [];
      return entries.map(({ id }) => stored.some((uuid) => uuid.replaceAll('-', '') === id));
    };
    const [isStored] = await this.#batcher.submit({
      key: `${queue} ${group?.id}`,
      items: [entry],
      maxItems: MAX_BATCH,
      run,
    });
    return isStored === true;
  }

  /**
   * Installations take turns. A job's priority is one below the front of the queue, or below its installation's last
   * job, so a newcomer waits for one round and not for another's whole backlog.
   */
  async #nextTurn(queue: QueueName, installation: string): Promise<number> {
    const [row] = await this.database.query<{ turn: number | null }>(
      `SELECT least(max(priority) FILTER (WHERE start_after <= now()), min(priority) FILTER (WHERE group_id = $2)) - 1 AS turn
       FROM pgboss.job WHERE name = $1 AND state < 'active'`,
      [queue, installation],
    );
    return row?.turn ?? 0;
  }

  #attempts() {
    const { retrySeconds: retryDelay, timeoutSeconds: heartbeatSeconds } = this.pace;
    // A first index of a large repository is slow, so a dead worker is told by its heartbeat instead.
    return { ...RETRIES, retryDelay, heartbeatSeconds, expireInSeconds: 6 * 3600 };
  }
}

function keyOf({ queue, data }: Job): string {
  if ('task' in data) return data.task;
  if (!('number' in data)) return String(data.repositoryId);
  const pull = `${data.repositoryId}#${data.number}`;
  if ('isProse' in data) return `${pull} prose`;
  return queue === 'write' && 'commentId' in data ? `${pull} ${data.commentId}` : pull;
}

/** A comment's command is run once, however often its webhook comes. */
function idOf({ queue, data }: Job): string {
  if (queue !== 'command' || data.waits !== undefined) return randomBytes(16).toString('hex');
  const comment = `${data.repositoryId} ${data.isOnDiff} ${data.commentId}`;
  return createHash('sha256').update(comment).digest('hex').slice(0, 32);
}
