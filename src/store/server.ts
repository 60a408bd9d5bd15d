import pg from 'pg';
import { UserError } from '../errors.ts';
import type { Database } from './database.ts';

export async function connectToServer(url: string): Promise<Database> {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'docwren',
    connectionTimeoutMillis: 5000,
    // After a failover, a connection may go silent and never close.
    keepAlive: true,
    query_timeout: 120_000,
  });
  // The pool replaces a connection that breaks while idle; unheard, the event would end the process.
  pool.on('error', () => {});
  try {
    await pool.query('SELECT 1');
  } catch (cause) {
    await pool.end();
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new UserError(
      `Cannot use the Postgres server in DATABASE_URL: ${message || code}.`,
      'Correct the address or start the server; unset DATABASE_URL to use the embedded database.',
      { cause },
    );
  }
  return {
    backend: 'postgres',
    // Several statements give a list of results.
    query: async (text, values) => [await pool.query(text, values)].flat().flatMap(({ rows }) => rows),
    close: () => pool.end(),
  };
}
