import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { JobEvent, JobQueue } from '../jobs/index.ts';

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

  constructor(jobs: JobQueue) {
    collectDefaultMetrics({ register: this.registry });
    new Gauge({
      name: 'docwren_jobs_unfinished',
      help: 'Jobs that are waiting or running, in all processes.',
      labelNames: ['queue'],
      registers: [this.registry],
      async collect() {
        for (const { queue, count } of await jobs.unfinished()) this.set({ queue }, count);
      },
    });
  }

  countWebhook(status: number): void {
    this.#webhooks.inc({ status });
  }

  countJob({ queue, end, seconds }: JobEvent): void {
    this.#jobs.inc({ queue, outcome: end.outcome });
    this.#durations.observe({ queue }, seconds);
    if ('inlineComments' in end) this.#comments.inc(end.inlineComments);
  }
}
