import { UserError } from '../errors.ts';
import type { Database } from './database.ts';

/** A schema's version is how many of these it has run. Add to the end; never edit one that was released. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE docwren.snapshots (
     repository_id bigint PRIMARY KEY,
     bytes bytea NOT NULL,
     saved_at timestamptz NOT NULL DEFAULT now()
   );`,
  `CREATE TABLE docwren.dismissals (
     repository_id bigint NOT NULL,
     suggestion_id text NOT NULL,
     dismissed_at timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (repository_id, suggestion_id)
   );`,
  `CREATE TABLE docwren.repositories (
     id bigint PRIMARY KEY,
     installation_id bigint NOT NULL,
     indexed_at timestamptz,
     settings_fault text,
     settings_pull integer
   );
   -- The first look at the App's installations corrects the 0.
   INSERT INTO docwren.repositories (id, installation_id)
     SELECT repository_id, 0 FROM docwren.snapshots UNION SELECT repository_id, 0 FROM docwren.dismissals;
   ALTER TABLE docwren.snapshots ADD FOREIGN KEY (repository_id) REFERENCES docwren.repositories ON DELETE CASCADE;
   ALTER TABLE docwren.dismissals ADD FOREIGN KEY (repository_id) REFERENCES docwren.repositories ON DELETE CASCADE;
   CREATE TABLE docwren.holds (name text PRIMARY KEY, holder uuid NOT NULL, until timestamptz NOT NULL);
   CREATE TABLE docwren.cursors (name text PRIMARY KEY, at timestamptz NOT NULL);
   CREATE TABLE docwren.commands (
     repository_id bigint NOT NULL,
     sender text NOT NULL,
     comment_id bigint NOT NULL,
     ordinal integer NOT NULL,
     heard_at timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (repository_id, sender, comment_id)
   );`,
  `CREATE TABLE docwren.receptions (
     repository_id bigint NOT NULL REFERENCES docwren.repositories ON DELETE CASCADE,
     pull integer NOT NULL,
     suggestion_id text NOT NULL,
     merged_at timestamptz NOT NULL,
     reason text NOT NULL,
     fate text NOT NULL,
     thumbs_up integer NOT NULL,
     thumbs_down integer NOT NULL,
     is_resolved boolean NOT NULL,
     PRIMARY KEY (repository_id, pull, suggestion_id)
   );`,
  `CREATE TABLE docwren.tunings (
     repository_id bigint PRIMARY KEY REFERENCES docwren.repositories ON DELETE CASCADE,
     ledger text NOT NULL,
     saved_at timestamptz NOT NULL DEFAULT now()
   );
   CREATE TABLE docwren.adapters (
     repository_id bigint NOT NULL REFERENCES docwren.repositories ON DELETE CASCADE,
     id text NOT NULL,
     bytes bytea NOT NULL,
     PRIMARY KEY (repository_id, id)
   );`,
  `CREATE TABLE docwren.writings (
     repository_id bigint PRIMARY KEY REFERENCES docwren.repositories ON DELETE CASCADE,
     bytes bytea NOT NULL,
     saved_at timestamptz NOT NULL DEFAULT now()
   );`,
];

/** Runs what is missing in one transaction, under a lock, so that processes may start together. */
export async function migrate(database: Database, migrations = MIGRATIONS): Promise<void> {
  const steps = migrations.map(
    (statements, index) => `
      IF NOT EXISTS (SELECT FROM docwren.migrations WHERE version = ${index + 1}) THEN
        ${statements}
        INSERT INTO docwren.migrations (version) VALUES (${index + 1});
      END IF;`,
  );
  const [found] = await database.query<{ version: number }>(`
    DO $migrations$ BEGIN
      PERFORM pg_advisory_xact_lock(hashtext('docwren.migrations'));
      CREATE SCHEMA IF NOT EXISTS docwren;
      CREATE TABLE IF NOT EXISTS docwren.migrations (
        version integer PRIMARY KEY,
        applied_at timestamptz NOT NULL DEFAULT now()
      );
      ${steps.join('')}
    END $migrations$;
    SELECT max(version) AS version FROM docwren.migrations`);
  refuseNewer(found?.version ?? 0, migrations.length);
}

/** 0 for an empty database. It changes nothing. */
export async function schemaVersion(database: Database): Promise<number> {
  const tables = await database.query(
    "SELECT FROM pg_tables WHERE (schemaname, tablename) = ('docwren', 'migrations')",
  );
  if (tables.length === 0) return 0;
  const [found] = await database.query<{ version: number }>('SELECT max(version) AS version FROM docwren.migrations');
  refuseNewer(found?.version ?? 0, MIGRATIONS.length);
  return found?.version ?? 0;
}

function refuseNewer(version: number, known: number): void {
  if (version <= known) return;
  throw new UserError(
    `The database has schema version ${version}, and this docwren knows only ${known}.`,
    'Upgrade docwren.',
  );
}
