export { createLog } from './log.ts';
export { type Service, startService } from './service.ts';
