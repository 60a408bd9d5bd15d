import { encoderTokens } from '../../model-runner/inference/encoder.ts';
import type { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import { Bm25 } from '../../src/memory/bm25.ts';
import { groupBy } from '../../src/review/group-by.ts';
import { asProse, stemsOf } from '../../src/text/index.ts';
import type { CorpusRow } from '../corpus/row.ts';

/** Token ids, as the runner's encoder reads them. */
export interface Triple {
  repo: string;
  code: number[];
  summary: number[];
  /** Of the project's other summaries, the one that BM25 finds most like this one. */
  similar: number[];
}

/** One for each sampled row whose project has another summary. */
export function triplesOf(sample: CorpusRow[], rows: CorpusRow[], tokenizer: Tokenizer): Triple[] {
  const projects = groupBy(rows, ({ repo }) => repo);
  return [...groupBy(sample, ({ repo }) => repo)].flatMap(([repo, sampled]) => {
    const summaries = [...new Set(projects.get(repo)?.map(({ summary }) => summary))];
    if (summaries.length < 2) return [];
    const index = new Bm25(summaries.map(stemsOf));
    return sampled.map((row) => {
      const scores = index.scores(stemsOf(row.summary));
      scores[summaries.indexOf(row.summary)] = -1;
      const similar = summaries[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))] as string;
      return {
        repo,
        code: encoderTokens(tokenizer, 'code', asProse(row)),
        summary: encoderTokens(tokenizer, 'summary', row.summary),
        similar: encoderTokens(tokenizer, 'summary', similar),
      };
    });
  });
}
