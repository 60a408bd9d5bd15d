// Keeps confidence meaning the same under an adapter. The discriminator's probes read the backbone below the tuned
// layers, so of all its inputs an adapter can move only the log-probabilities.
import { mean } from '../eval/statistics.ts';
import type { Sentence } from '../review/candidate.ts';
import { probabilityOf } from '../review/verify/logistic.ts';
import { weightsFor } from '../review/verify/weights.ts';

export interface Written {
  /** Empty when no text could go out, even with `--all`. */
  text: string;
  confidence: number;
  /** The confidence without the log-probabilities: the same for one sentence under any adapter. */
  steady: number;
}

export function writtenOf(summary: Sentence | null | undefined, model: string): Written {
  if (!summary) return { text: '', confidence: 0, steady: 0 };
  const { likelihood: _mean, weakest: _least, total: _sum, ...others } = summary.evidence ?? {};
  const { text, confidence } = summary;
  return { text, confidence, steady: probabilityOf(others, weightsFor(model).summary) };
}

/** How much confidence the adapter gains only by being surer of its own words. */
export function discountOf(rows: Record<'before' | 'after', Written>[]): number {
  const sureness = (side: 'before' | 'after') =>
    mean(rows.flatMap(({ [side]: { text, confidence, steady } }) => (text ? confidence - steady : []))) || 0;
  return Math.min(1, Math.max(0, sureness('after') - sureness('before')));
}
