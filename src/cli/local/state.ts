import { readServiceSettings } from '../../app/environment.ts';
import type { Counts } from '../../app/transfer.ts';
import { homeFolder } from '../../config/index.ts';
import { JobQueue } from '../../jobs/index.ts';
import { type Database, openDatabase } from '../../store/index.ts';
import { printJson, printLines } from '../terminal/output.ts';

/** Lends the database and the queue that `serve` would use here. */
export async function withState<T>(use: (database: Database, queue: JobQueue) => Promise<T>, pglite?: string) {
  const { databaseUrl: url, pace } = readServiceSettings(process.env);
  const database = await openDatabase({ url, home: homeFolder('data'), pglite });
  try {
    const queue = await JobQueue.open(database, { pace, onError() {} });
    return await use(database, queue).finally(() => queue.stop());
  } finally {
    await database.close();
  }
}

export function printCounts(verb: string, counts: Counts, format: 'text' | 'json'): void {
  const parts = Object.entries(counts).map(([kind, count]) => `${kind}: ${count}`);
  if (format === 'json') printJson({ version: 1, ...counts });
  else printLines([`${verb} ${parts.join(', ')}.`]);
}
