// The service: takes GitHub's webhooks, queues a job for each, and runs the workers.
export { createLog } from './log.ts';
export { type Role, type Service, startService } from './service.ts';
