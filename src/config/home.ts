import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where models and memory snapshots are kept (`cache`), or the service's database (`data`). */
export function homeFolder(kind: 'cache' | 'data'): string {
  return resolve(process.env.DOCWREN_HOME || envPaths('docwren', { suffix: '' })[kind]);
}
