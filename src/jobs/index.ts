export type { PullRequestJob, Services } from './job.ts';
export { type JobEvent, JobQueue } from './queue.ts';
