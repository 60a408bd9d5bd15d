import type { Database } from './database.ts';

interface Use {
  repositoryId: number;
  sender: string;
  commentId: number;
}

/** Which of its sender's commands in the hour before it this one is, from 1. Asking again gives the same answer. */
export async function countCommand(database: Database, { repositoryId, sender, commentId }: Use): Promise<number> {
  const [row] = await database.query<{ ordinal: number }>(
    `INSERT INTO docwren.commands AS known (repository_id, sender, comment_id, ordinal)
     SELECT $1::bigint, $2::text, $3::bigint, count(*) + 1 FROM docwren.commands
     WHERE repository_id = $1 AND sender = $2 AND heard_at > now() - interval '1 hour'
     ON CONFLICT (repository_id, sender, comment_id) DO UPDATE SET ordinal = known.ordinal RETURNING ordinal`,
    [repositoryId, sender, commentId],
  );
  return row?.ordinal ?? 1;
}

export async function dropOldCommands(database: Database): Promise<void> {
  await database.query("DELETE FROM docwren.commands WHERE heard_at <= now() - interval '1 hour'");
}
