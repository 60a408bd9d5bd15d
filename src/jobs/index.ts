// What the App and the Action do for each event, and the queue that runs it.
export { allowanceOf } from './allowance.ts';
export { indexRepository } from './index-repository.ts';
export type { CommandJob, Job, Result, Services } from './job.ts';
export { type Pace, paceOf } from './pace.ts';
export { obey } from './pull/command.ts';
export { addProse } from './pull/prose.ts';
export { review } from './pull/review.ts';
export { JobQueue, QUEUES } from './queue.ts';
export { jobFor } from './triggers.ts';
export { scheduleUpkeep } from './upkeep/index.ts';
export { trimClones } from './upkeep/sync.ts';
export { type Records, type Tools, Visit } from './visit.ts';
export { type JobEvent, startWorkers } from './workers.ts';
