// The service's state in Postgres, embedded or on a server.
import type { Database } from './database.ts';
import { openEmbedded } from './embedded.ts';
import { migrate, schemaVersion } from './migrations.ts';
import { connectToServer } from './server.ts';

export * from './acceptance.ts';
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
export { type Threshold, thresholdsOf } from './thresholds.ts';
export { tuningsOf } from './tunings.ts';

export interface DatabasePlace {
  /** A Postgres server. Without it, the database is embedded under `home`. */
  url?: string;
  home: string;
  /** A folder where another version of PGlite is installed, to open a database that it made. */
  pglite?: string;
}

/** Opens the database, with its schema up to date. */
export async function openDatabase(place: DatabasePlace): Promise<Database> {
  const database = await connect(place);
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** The versions of Postgres and of our schema. It migrates nothing. */
export async function databaseVersion(place: DatabasePlace): Promise<{ postgres: string; schema: number }> {
  const database = await connect(place);
  try {
    const [row] = await database.query<{ server_version: string }>('SHOW server_version');
    return { postgres: row?.server_version.split(' ')[0] ?? '', schema: await schemaVersion(database) };
  } finally {
    await database.close();
  }
}

function connect({ url, home, pglite }: DatabasePlace): Promise<Database> {
  return url ? connectToServer(url) : openEmbedded(home, pglite);
}
