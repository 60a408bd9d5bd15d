import { foreignNames, Vocabulary } from '../../src/review/verify/name-guard.ts';
import { MAX_REFERENCES } from '../../src/review/write/prompt.ts';
import { lot, sortedBy } from '../../src/tuning/lots.ts';
import type { CorpusRow } from '../corpus/row.ts';

/** The shares of rows that get something other than a full draw from what was recalled. Only `none` teaches fields. */
const SHARES = { none: 0.4, wrongProject: 0.08, nearMiss: 0.15, few: 0.1 };

export type Draw = keyof typeof SHARES | 'recalled';

export function drawFor({ id }: CorpusRow, seed: number): Draw {
  let rest = lot(seed, 'draw', id);
  for (const [draw, share] of Object.entries(SHARES)) {
    rest -= share;
    if (rest < 0) return draw as Draw;
  }
  return 'recalled';
}

export function needsRecall(draw: Draw): boolean {
  return draw !== 'none' && draw !== 'wrongProject';
}

/** `recalled` is best first. `strangers` are other projects' rows in the same language. */
export function chooseReferences(
  row: CorpusRow,
  draw: Draw,
  { recalled, strangers }: { recalled: CorpusRow[]; strangers: CorpusRow[] },
  seed: number,
): CorpusRow[] {
  const chance = (purpose: string | number) => lot(seed, 'reference', row.id, purpose);
  if (draw === 'none') return [];
  if (draw === 'wrongProject') {
    const picks = Array.from({ length: MAX_REFERENCES }, (_, at) => Math.floor(chance(at) * strangers.length));
    return [...new Set(picks)].flatMap((at) => strangers[at] ?? []);
  }
  if (draw === 'nearMiss') {
    // Those that would lend a false name take the places that the model trusts most.
    const vocabulary = new Vocabulary({ subject: row, related: row.related });
    const misleads = (other: CorpusRow) => foreignNames(other.summary, vocabulary, [other]).length > 0;
    return sortedBy(recalled, (other) => -Number(misleads(other))).slice(0, MAX_REFERENCES);
  }
  const count = draw === 'few' ? 1 + Math.floor(chance('count') * (MAX_REFERENCES - 1)) : MAX_REFERENCES;
  // The product shows the very best, so the draw leans to them.
  const drawn = sortedBy(recalled, ({ id }, rank) => chance(id) * (rank + 1)).slice(0, count);
  return recalled.filter((other) => drawn.includes(other));
}
