import type { Database } from './database.ts';

/** The ids of the suggestions that were turned down in any of a repository's pull requests. */
export async function dismissedIn(database: Database, repositoryId: number): Promise<Set<string>> {
  const rows = await database.query<{ id: string }>(
    'SELECT suggestion_id AS id FROM docwren.dismissals WHERE repository_id = $1',
    [repositoryId],
  );
  return new Set(rows.map(({ id }) => id));
}

export async function dismiss(database: Database, repositoryId: number, suggestionId: string): Promise<void> {
  await database.query(
    'INSERT INTO docwren.dismissals (repository_id, suggestion_id) VALUES ($1, $2) ON CONFLICT DO NOTHING',
    [repositoryId, suggestionId],
  );
}
