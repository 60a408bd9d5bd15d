import type { Database } from './database.ts';

/** One repository's adapters, and the ledger that says which is in use. */
export function tuningsOf(database: Database, repositoryId: number) {
  return {
    async load(): Promise<string | null> {
      const [row] = await database.query<{ ledger: string }>(
        'SELECT ledger FROM docwren.tunings WHERE repository_id = $1',
        [repositoryId],
      );
      return row?.ledger ?? null;
    },
    async save(ledger: string, kept: string[]): Promise<void> {
      await database.query(
        `WITH dropped AS (DELETE FROM docwren.adapters WHERE repository_id = $1 AND id <> ALL($3::text[]))
         INSERT INTO docwren.tunings (repository_id, ledger) VALUES ($1, $2)
         ON CONFLICT (repository_id) DO UPDATE SET ledger = excluded.ledger, saved_at = now()`,
        [repositoryId, ledger, kept],
      );
    },
    async read(id: string): Promise<Uint8Array | null> {
      const [row] = await database.query<{ bytes: Uint8Array }>(
        'SELECT bytes FROM docwren.adapters WHERE repository_id = $1 AND id = $2',
        [repositoryId, id],
      );
      return row?.bytes ?? null;
    },
    async add(id: string, bytes: Uint8Array): Promise<void> {
      await database.query(
        `INSERT INTO docwren.adapters (repository_id, id, bytes) VALUES ($1, $2, $3)
         ON CONFLICT (repository_id, id) DO UPDATE SET bytes = excluded.bytes`,
        [repositoryId, id, bytes],
      );
    },
  };
}
