export { createLog } from './log.ts';
export { type Role, type Service, startService } from './service.ts';
