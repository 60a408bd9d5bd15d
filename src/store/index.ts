import { join } from 'node:path';
import type { Database } from './database.ts';
import { openEmbedded } from './embedded.ts';
import { migrate } from './migrations.ts';
import { connectToServer } from './server.ts';

export type { Database } from './database.ts';
export { dismiss, dismissedIn } from './dismissals.ts';
export { snapshotsOf } from './snapshots.ts';

/** Opens the Postgres server at `url`, or else the embedded one under `home`, with its schema up to date. */
export async function openDatabase({ url, home }: { url?: string; home: string }): Promise<Database> {
  const database = await (url ? connectToServer(url) : openEmbedded(join(home, 'database')));
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
