import { randomUUID } from 'node:crypto';
import type { Database } from './database.ts';

/** A named stretch of time that all processes see, by the database's clock: a rate limit, or a turn to post. */
export class Hold {
  readonly #holder = randomUUID();

  constructor(
    private readonly database: Database,
    private readonly name: string,
  ) {}

  async secondsLeft(): Promise<number> {
    const [row] = await this.database.query<{ seconds: number }>(
      'SELECT extract(epoch FROM until - now())::float8 AS seconds FROM docwren.holds WHERE name = $1',
      [this.name],
    );
    return Math.max(0, row?.seconds ?? 0);
  }

  /** Holds it for that long from now, unless somebody else does. With 0 it lets go. */
  take(seconds: number): Promise<boolean> {
    return this.#set(seconds, 'held.until <= now() OR held.holder = excluded.holder');
  }

  /** Makes it last at least that long, whoever holds it. */
  async extend(seconds: number): Promise<void> {
    await this.#set(seconds, 'held.until < excluded.until');
  }

  async #set(seconds: number, condition: string): Promise<boolean> {
    const rows = await this.database.query(
      `INSERT INTO docwren.holds AS held (name, holder, until) VALUES ($1, $2, now() + make_interval(secs => $3))
       ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, until = excluded.until WHERE ${condition}
       RETURNING name`,
      [this.name, this.#holder, seconds],
    );
    return rows.length > 0;
  }
}

export async function dropExpiredHolds(database: Database): Promise<void> {
  await database.query('DELETE FROM docwren.holds WHERE until <= now()');
}
