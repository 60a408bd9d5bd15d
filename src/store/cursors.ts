import type { Database } from './database.ts';

/** How far a repeated scan has come, or null before the first. */
export async function readCursor(database: Database, name: string): Promise<Date | null> {
  const [row] = await database.query<{ at: Date }>('SELECT at FROM docwren.cursors WHERE name = $1', [name]);
  return row?.at ?? null;
}

export async function moveCursor(database: Database, name: string, at: Date): Promise<void> {
  await database.query(
    'INSERT INTO docwren.cursors (name, at) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET at = excluded.at',
    [name, at.toISOString()],
  );
}
