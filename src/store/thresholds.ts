import type { Database } from './database.ts';

/** How far what its maintainers did with new comments has moved a repository's threshold. */
export interface Threshold {
  repositoryId: number;
  /** Added to the writer's default. */
  shift: number;
  /** How many it rests on. */
  suggestions: number;
}

/** Only the latest count, and they expire, so that a repository where docwren went quiet gets another try. */
const WINDOW = { suggestions: 100, days: 180 };
/** One pull request's suggestions tend to share a fate, so a single large one proves little. */
const ENOUGH = { suggestions: 30, pulls: 5 };
/** The worth at which the default holds: a little under the share that a blind reader takes. */
const USUAL_WORTH = 0.6;
/** The discriminator's figures are measured this far to either side of its default. */
const MAX_SHIFT = 0.1;

/** For one repository, or for all. One with too few cases is left out. */
export async function thresholdsOf(database: Database, repositoryId?: number): Promise<Threshold[]> {
  // An edited suggestion was wanted, but its words were not. Repairs are left out, as the parser makes most.
  const rows = await database.query<Omit<Threshold, 'shift'> & { worth: number }>(
    `SELECT repository_id::float8 AS "repositoryId", count(*)::integer AS suggestions,
       avg(CASE fate WHEN 'taken' THEN 1 WHEN 'edited' THEN 0.5 ELSE 0 END)::float8 AS worth
     FROM (
       SELECT *, row_number() OVER (PARTITION BY repository_id ORDER BY merged_at DESC, pull, suggestion_id) AS place
       FROM docwren.receptions
       WHERE reason = 'missing' AND fate <> 'moot' AND merged_at > now() - interval '${WINDOW.days} days'
         AND ($1::bigint IS NULL OR repository_id = $1)
     ) AS latest
     WHERE place <= ${WINDOW.suggestions}
     GROUP BY repository_id HAVING count(*) >= ${ENOUGH.suggestions} AND count(DISTINCT pull) >= ${ENOUGH.pulls}
     ORDER BY repository_id`,
    [repositoryId ?? null],
  );
  return rows.map(({ worth, ...row }) => ({ ...row, shift: shiftFor(worth) }));
}

/** In hundredths. It is lowest when everything was taken, and rises evenly to its upper bound. */
function shiftFor(worth: number): number {
  const shift = MAX_SHIFT * Math.min(1, (USUAL_WORTH - worth) / (1 - USUAL_WORTH));
  return Math.round(100 * shift) / 100;
}
