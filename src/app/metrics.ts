import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { JobEvent, JobQueue } from '../jobs/index.ts';
import { acceptanceOf, type Database, FATES, SIGNALS } from '../store/index.ts';

/** No label names a repository or a person. */
export class Metrics {
  readonly registry = new Registry();

  readonly #webhooks = new Counter({
    name: 'docwren_webhooks_total',
    help: 'Webhook deliveries, by the status of our answer.',
    labelNames: ['status'],
    registers: [this.registry],
  });
  readonly #jobs = new Counter({
    name: 'docwren_jobs_total',
    help: 'Attempts at a job, by how they ended.',
    labelNames: ['queue', 'outcome'],
    registers: [this.registry],
  });
  readonly #durations = new Histogram({
    name: 'docwren_job_duration_seconds',
    help: 'How long an attempt at a job took.',
    labelNames: ['queue'],
    buckets: [1, 5, 15, 60, 300, 1800],
    registers: [this.registry],
  });
  readonly #comments = new Counter({
    name: 'docwren_inline_comments_total',
    help: 'Suggestions posted on the lines of a diff.',
    registers: [this.registry],
  });
  readonly #cloneBytes = new Gauge({
    name: 'docwren_clones_bytes',
    help: "The size of this worker's clones.",
    registers: [this.registry],
  });
  readonly #unfinished = new Gauge({
    name: 'docwren_jobs_unfinished',
    help: 'Jobs that are waiting or running, in all processes.',
    labelNames: ['queue'],
    registers: [this.registry],
  });
  readonly #oldest = new Gauge({
    name: 'docwren_jobs_oldest_seconds',
    help: 'How long the oldest job that could run has waited.',
    labelNames: ['queue'],
    registers: [this.registry],
  });
  readonly #fates = new Gauge({
    name: 'docwren_merged_suggestions',
    help: 'Suggestions on merged pull requests, by what became of them.',
    labelNames: ['reason', 'fate'],
    registers: [this.registry],
  });
  readonly #signals = new Gauge({
    name: 'docwren_merged_feedback',
    help: 'Thumbs and resolved threads on those suggestions.',
    labelNames: ['reason', 'signal'],
    registers: [this.registry],
  });
  readonly #acceptance = new Gauge({
    name: 'docwren_acceptance_ratio',
    help: 'The share of them that was taken or edited, leaving out the moot.',
    labelNames: ['reason'],
    registers: [this.registry],
  });
  readonly #databaseUp = new Gauge({
    name: 'docwren_database_up',
    help: 'Whether the database answered this scrape.',
    registers: [this.registry],
  });

  constructor(
    private readonly queue: JobQueue,
    private readonly database: Database,
  ) {
    collectDefaultMetrics({ register: this.registry });
  }

  async text(): Promise<string> {
    const backlog = await this.queue.backlog().catch(() => null);
    this.#databaseUp.set(backlog ? 1 : 0);
    for (const { queue, count, oldestSeconds } of backlog ?? []) {
      this.#unfinished.set({ queue }, count);
      this.#oldest.set({ queue }, oldestSeconds);
    }
    if (backlog) await this.#readAcceptance().catch(() => this.#databaseUp.set(0));
    return this.registry.metrics();
  }

  async #readAcceptance(): Promise<void> {
    const { missing, stale } = await acceptanceOf(this.database);
    this.#acceptance.reset();
    for (const [reason, tally] of Object.entries({ missing, stale })) {
      for (const fate of FATES) this.#fates.set({ reason, fate }, tally[fate]);
      for (const signal of SIGNALS) this.#signals.set({ reason, signal }, tally[signal]);
      if (tally.acceptance !== null) this.#acceptance.set({ reason }, tally.acceptance);
    }
  }

  noteClones(bytes: number): void {
    this.#cloneBytes.set(bytes);
  }

  countWebhook(status: number): void {
    this.#webhooks.inc({ status });
  }

  countJob({ job: { queue }, end, seconds }: JobEvent): void {
    this.#jobs.inc({ queue, outcome: end.outcome });
    this.#durations.observe({ queue }, seconds);
    if ('inlineComments' in end && end.inlineComments) this.#comments.inc(end.inlineComments);
  }
}
