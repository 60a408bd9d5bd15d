import type { SnapshotStore } from '../review/index.ts';
import type { Database } from './database.ts';

/** One repository's memory, or what was written for it. It is found by id, which a rename keeps and no other repository can take. */
export function snapshotsOf(
  database: Database,
  repositoryId: number,
  table: 'snapshots' | 'writings' = 'snapshots',
): SnapshotStore {
  return {
    async load() {
      const [row] = await database.query<{ bytes: Uint8Array }>(
        `SELECT bytes FROM docwren.${table} WHERE repository_id = $1`,
        [repositoryId],
      );
      return row?.bytes ?? null;
    },
    async save(bytes) {
      await database.query(
        `INSERT INTO docwren.${table} (repository_id, bytes) VALUES ($1, $2)
         ON CONFLICT (repository_id) DO UPDATE SET bytes = excluded.bytes, saved_at = now()`,
        [repositoryId, bytes],
      );
    },
  };
}
