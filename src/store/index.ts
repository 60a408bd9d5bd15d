import type { Database } from './database.ts';
import { openEmbedded } from './embedded.ts';
import { migrate } from './migrations.ts';
import { connectToServer } from './server.ts';

export { countCommand, dropOldCommands } from './commands.ts';
export { moveCursor, readCursor } from './cursors.ts';
export type { Database } from './database.ts';
export { dismiss, dismissedIn } from './dismissals.ts';
export { embeddedState } from './embedded.ts';
export { dropExpiredHolds, Hold } from './holds.ts';
export { MIGRATIONS } from './migrations.ts';
export * from './repositories.ts';
export { LASTING_TABLES, readRows, writeRow } from './rows.ts';
export { snapshotsOf } from './snapshots.ts';

export interface DatabasePlace {
  /** A Postgres server. Without it, the database is embedded under `home`. */
  url?: string;
  home: string;
  /** A folder where another version of PGlite is installed, to open a database that it made. */
  pglite?: string;
}

/** Opens the database, with its schema up to date. */
export async function openDatabase({ url, home, pglite }: DatabasePlace): Promise<Database> {
  const database = await (url ? connectToServer(url) : openEmbedded(home, pglite));
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
