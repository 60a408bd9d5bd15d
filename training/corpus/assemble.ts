import { type Print, Seen } from '../../src/tuning/pairs/duplicates.ts';
import type { Benchmarks } from './data-folder.ts';
import { type Dropped, type Mined, tally } from './mine-package.ts';
import type { CorpusRow, Split } from './row.ts';

/** Of two copies, the one in the earlier of these is kept. */
const PRECEDENCE: Split[] = ['test', 'validation', 'train'];

/** One project's or data set's part of the corpus. */
export interface Part extends Mined {
  repo: string;
  split: Split;
  licence: string;
}

export interface Corpus {
  rows: Record<Split, CorpusRow[]>;
  sources: { repo: string; split: Split; licence: string; rows: number }[];
  dropped: Dropped;
}

/** Joins the parts, leaving out what they copy from the originals, from each other and from the benchmarks. */
export function assemble(parts: Part[], originals: Print[], benchmarks: Benchmarks): Corpus {
  const corpus: Corpus = { rows: { train: [], validation: [], test: [] }, sources: [], dropped: {} };
  const copied = new Seen();
  for (const print of originals) copied.add(print);
  const seen = new Seen();
  for (const split of PRECEDENCE) {
    const rows = corpus.rows[split];
    for (const { repo, licence, pairs, dropped } of parts.filter((part) => part.split === split)) {
      const before = rows.length;
      for (const [reason, count] of Object.entries(dropped)) tally(corpus.dropped, reason, count);
      for (const pair of pairs) {
        if (split === 'train' && benchmarks.hasRow(pair.row)) tally(corpus.dropped, 'in-benchmark');
        else if (copied.hasElsewhere(pair)) tally(corpus.dropped, 'copy-of-original');
        else if (seen.hasElsewhere(pair)) tally(corpus.dropped, 'duplicate-across-projects');
        else {
          seen.add(pair);
          rows.push(pair.row);
        }
      }
      corpus.sources.push({ repo, split, licence, rows: rows.length - before });
    }
  }
  return corpus;
}
