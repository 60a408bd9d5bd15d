import { hash } from 'node:crypto';
import { bleu } from '../eval/bleu.ts';
import { meteor } from '../eval/meteor.ts';
import { rougeL } from '../eval/rouge.ts';
import { mean } from '../eval/statistics.ts';
import { groupBy } from '../review/group-by.ts';

/** How often an adapter that is no better may be promoted. */
export const MAX_CHANCE = 0.025;
/** In BLEU. Less than this is not worth a change, however sure. */
export const MIN_GAIN = 0.5;
const DRAWS = 10_000;
const MIN_GROUPS = 10;
/** From this ROUGE-L, a summary is close to its author's. */
const CLOSE = 40;

export interface Written {
  /** Empty when no text could go out, even with `--all`. */
  text: string;
  confidence: number;
}

/** One held-out comment, as the model in use wrote it and as the new adapter did. */
export interface Compared {
  path: string;
  line: number;
  symbol: string;
  original: string;
  before: Written;
  after: Written;
}

type Side = 'before' | 'after';

export interface Verdict {
  verdict: 'gain' | 'unproven' | 'no-gain';
  scores: Record<Side, Record<'bleu' | 'meteor' | 'rougeL', number>>;
  /** In BLEU. */
  gain: number;
  /** Of so large a gain, were the two models alike. */
  chance: number;
  /** By how much more its confidence rose than its share of close summaries. */
  discount: number;
}

export function judge(rows: Compared[]): Verdict {
  const scoreOf = (row: Compared, side: Side, metric = bleu) => metric(row[side].text, [row.original]);
  const scoresOf = (side: Side) => {
    const over = (metric: typeof bleu) => mean(rows.map((row) => scoreOf(row, side, metric)));
    return { bleu: over(bleu), meteor: over(meteor), rougeL: over(rougeL) };
  };
  const overrating = (side: Side) =>
    mean(rows.map((row) => row[side].confidence - Number(scoreOf(row, side, rougeL) >= CLOSE)));

  const [before, after] = [scoresOf('before'), scoresOf('after')];
  const gain = after.bleu - before.bleu;
  const chance = chanceOf(
    groupsOf(rows).map((group) => group.reduce((sum, row) => sum + scoreOf(row, 'after') - scoreOf(row, 'before'), 0)),
  );
  const isBetter = gain >= MIN_GAIN && after.rougeL >= before.rougeL;
  return {
    verdict: isBetter ? (chance <= MAX_CHANCE ? 'gain' : 'unproven') : 'no-gain',
    scores: { before, after },
    gain,
    chance,
    discount: Math.min(1, Math.max(0, overrating('after') - overrating('before'))),
  };
}

/** A file's comments rise and fall together, so they count as one. A file that holds many is cut into stretches. */
function groupsOf(rows: Compared[]): Compared[][] {
  const most = Math.ceil(rows.length / MIN_GROUPS);
  const inOrder = rows.toSorted((a, b) => a.line - b.line);
  return [...groupBy(inOrder, ({ path }) => path).values()].flatMap((file) =>
    Array.from({ length: Math.ceil(file.length / most) }, (_, at) => file.slice(at * most, (at + 1) * most)),
  );
}

/** The same draws for every test, as 512 signs each. */
let signs: Buffer[] | undefined;

/** A one-sided paired permutation test: how often the sum is as large when each group's sign is drawn by lot. */
function chanceOf(differences: number[]): number {
  signs ??= Array.from({ length: DRAWS }, (_, draw) => hash('sha512', String(draw), 'buffer'));
  const turned = (bits: Buffer) =>
    differences.reduce((sum, difference, at) => sum + difference * (((bits[at >> 3] as number) >> (at & 7)) & 1), 0);
  return (1 + signs.filter((bits) => turned(bits) <= 0).length) / (1 + DRAWS);
}
