import pg from 'pg';
import type { Database } from './database.ts';

/** What an export holds, parents first: each table with its key, and how many rows are read at a time. */
const TABLES = {
  repositories: { key: 'id', page: 1000 },
  snapshots: { key: 'repository_id', page: 1 },
  dismissals: { key: 'repository_id, suggestion_id', page: 1000 },
  receptions: { key: 'repository_id, pull, suggestion_id', page: 1000 },
  adapters: { key: 'repository_id, id', page: 1 },
  tunings: { key: 'repository_id', page: 1000 },
  cursors: { key: 'name', page: 1000 },
};

export type LastingTable = keyof typeof TABLES;
export const LASTING_TABLES = Object.keys(TABLES) as LastingTable[];

/** A table's rows in Postgres's own JSON, which every version reads back. Paged by key, so that none is missed. */
export async function* readRows(database: Database, table: LastingTable): AsyncGenerator<object> {
  const { key, page } = TABLES[table];
  const after = `WHERE (${key}) > (SELECT ${key} FROM jsonb_populate_record(null::docwren.${table}, $1::text::jsonb))`;
  for (let last: string[] = []; ; ) {
    const rows = await database.query<{ row: object }>(
      `SELECT to_jsonb(page) AS row
       FROM (SELECT * FROM docwren.${table} ${last.length > 0 ? after : ''} ORDER BY ${key} LIMIT ${page}) AS page
       ORDER BY ${key}`,
      last,
    );
    for (const { row } of rows) yield row;
    if (rows.length < page) return;
    last = [JSON.stringify(rows.at(-1)?.row, key.split(', '))];
  }
}

/** A row that is already there wins, and a column that the row lacks takes its default. */
export async function writeRow(database: Database, table: LastingTable, row: object): Promise<void> {
  const columns = Object.keys(row).map(pg.escapeIdentifier).join(', ');
  await database.query(
    `INSERT INTO docwren.${table} (${columns})
     SELECT ${columns} FROM jsonb_populate_record(null::docwren.${table}, $1::text::jsonb) ON CONFLICT DO NOTHING`,
    [JSON.stringify(row)],
  );
}
