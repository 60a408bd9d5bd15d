import type { Database } from './database.ts';

/** `moot`: its symbol went, or the code was put back, so it says nothing of the suggestion's worth. */
export const FATES = ['taken', 'edited', 'left', 'moot'] as const;
export type Fate = (typeof FATES)[number];
export const SIGNALS = ['thumbsUp', 'thumbsDown', 'resolved'] as const;

/** What became of one suggestion by the time its pull request was merged. */
export interface SuggestionFate {
  suggestionId: string;
  reason: 'missing' | 'stale';
  fate: Fate;
  thumbsUp: number;
  thumbsDown: number;
  isResolved: boolean;
}

export type Tally = Record<Fate | (typeof SIGNALS)[number], number> & {
  /** The share that was taken or edited, of those that were not moot. Null while there are none. */
  acceptance: number | null;
};
export type Acceptance = Record<SuggestionFate['reason'] | 'all', Tally>;

/** A later look at the same pull request replaces the earlier. */
export async function noteFates(
  database: Database,
  pull: { repositoryId: number; number: number; mergedAt: string },
  fates: SuggestionFate[],
): Promise<void> {
  await database.query(
    `INSERT INTO docwren.receptions
       (repository_id, pull, merged_at, suggestion_id, reason, fate, thumbs_up, thumbs_down, is_resolved)
     SELECT $1::bigint, $2::integer, $3::text::timestamptz, * FROM jsonb_to_recordset($4::text::jsonb)
       AS given ("suggestionId" text, reason text, fate text, "thumbsUp" integer, "thumbsDown" integer, "isResolved" boolean)
     ON CONFLICT (repository_id, pull, suggestion_id) DO UPDATE SET fate = excluded.fate,
       thumbs_up = excluded.thumbs_up, thumbs_down = excluded.thumbs_down, is_resolved = excluded.is_resolved`,
    [pull.repositoryId, pull.number, pull.mergedAt, JSON.stringify(fates)],
  );
}

/** Over the pull requests that were merged in the last `days`, or ever. */
export async function acceptanceOf(database: Database, days?: number): Promise<Acceptance> {
  const rows = await database.query<Omit<Tally, 'acceptance'> & { kind: string }>(
    `SELECT kind, ${FATES.map((fate) => `count(*) FILTER (WHERE fate = '${fate}')::integer AS "${fate}"`)},
       coalesce(sum(thumbs_up), 0)::integer AS "thumbsUp", coalesce(sum(thumbs_down), 0)::integer AS "thumbsDown",
       count(*) FILTER (WHERE is_resolved)::integer AS resolved
     FROM unnest(ARRAY['missing', 'stale', 'all']) WITH ORDINALITY AS kinds (kind, place)
     LEFT JOIN docwren.receptions ON kind IN (reason, 'all')
       AND ($1::float8 IS NULL OR extract(epoch FROM now() - merged_at) / 86400 < $1)
     GROUP BY kind, place ORDER BY place`,
    [days ?? null],
  );
  const tallies = rows.map(({ kind, ...counts }) => {
    const accepted = counts.taken + counts.edited;
    return [kind, { ...counts, acceptance: accepted + counts.left > 0 ? accepted / (accepted + counts.left) : null }];
  });
  return Object.fromEntries(tallies);
}
