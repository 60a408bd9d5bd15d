import type { Database } from './database.ts';

export interface KnownRepository {
  repositoryId: number;
  installationId: number;
  isIndexed: boolean;
}

/** A `bigint` comes back from a server as text. GitHub's repository and installation ids fit a double. */
const COLUMNS = `id::float8 AS "repositoryId", installation_id::float8 AS "installationId",
  indexed_at IS NOT NULL AS "isIndexed"`;

export function knownRepositories(database: Database): Promise<KnownRepository[]> {
  return database.query(`SELECT ${COLUMNS} FROM docwren.repositories ORDER BY id`);
}

export async function knownRepository(database: Database, id: number): Promise<KnownRepository | undefined> {
  return (await database.query<KnownRepository>(`SELECT ${COLUMNS} FROM docwren.repositories WHERE id = $1`, [id]))[0];
}

/** Nothing can be stored for a repository before this. One that was transferred keeps what it had. */
export async function registerRepositories(database: Database, installationId: number, ids: number[]): Promise<void> {
  await database.query(
    `INSERT INTO docwren.repositories AS known (id, installation_id) SELECT DISTINCT unnest($2::bigint[]), $1::bigint
     ON CONFLICT (id) DO UPDATE SET installation_id = $1 WHERE known.installation_id <> $1`,
    [installationId, ids],
  );
}

export async function markIndexed(database: Database, id: number): Promise<void> {
  await database.query('UPDATE docwren.repositories SET indexed_at = now() WHERE id = $1', [id]);
}

/** Foreign keys delete the rest, and stop a job that is still running from putting any of it back. */
export async function forgetRepository(database: Database, id: number): Promise<void> {
  await database.query('DELETE FROM docwren.commands WHERE repository_id = $1', [id]);
  await database.query('DELETE FROM docwren.repositories WHERE id = $1', [id]);
}

/** Records what is wrong with the settings, or that nothing is, and gives the first pull request that met it. */
export async function noteSettingsFault(database: Database, id: number, fault: string | null, pull: number) {
  const [row] = await database.query<{ pull: number }>(
    `UPDATE docwren.repositories
     SET settings_fault = $2, settings_pull = CASE WHEN settings_fault = $2 THEN settings_pull ELSE $3 END
     WHERE id = $1 AND coalesce(settings_fault, $2) IS NOT NULL RETURNING settings_pull AS pull`,
    [id, fault, pull],
  );
  return row?.pull ?? pull;
}
