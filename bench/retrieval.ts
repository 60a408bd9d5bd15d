// Compares retrievers within each project: how high each ranks a symbol's own summary, and how good the best reference is
// once that summary is taken out and the product's recall fuses the vectors with BM25.
import { Command } from 'commander';
import { Encoder } from '../model-runner/inference/encoder.ts';
import type { Runner } from '../model-runner/protocol.ts';
import { readModelSettings } from '../model-runner/weights/settings.ts';
import { homeFolder } from '../src/config/index.ts';
import { bleu } from '../src/eval/bleu.ts';
import { intervalOf, mean } from '../src/eval/statistics.ts';
import { Bm25 } from '../src/memory/bm25.ts';
import { Recall } from '../src/memory/recall.ts';
import { cosine, embedMissing, type Vectors } from '../src/memory/vectors.ts';
import { groupBy } from '../src/review/group-by.ts';
import { asProse, stemsOf } from '../src/text/index.ts';
import { lot, sortedBy } from '../src/tuning/lots.ts';
import { readSplit } from '../training/corpus/read.ts';
import { type CorpusRow, DEFAULT_FOLDER } from '../training/corpus/row.ts';

const QUERIES_A_PROJECT = 60;

const command = new Command('npm run bench:retrieval --')
  .argument('[towers...]', 'files that train-retriever wrote')
  .option('--corpus <folder>', 'whose validation projects to use', DEFAULT_FOLDER)
  .parse();

const rows = (await readSplit(command.opts().corpus, 'validation')).filter(({ register }) => register === 'statement');
const projects = [...groupBy(rows, ({ repo }) => repo).values()].map((entries) => ({
  entries,
  summaries: [...new Set(entries.map(({ summary }) => summary))],
  queries: sortedBy(entries, ({ id }) => lot(id)).slice(0, QUERIES_A_PROJECT),
}));

const table: Record<string, object> = {
  BM25: rankScores(
    projects.flatMap(({ summaries, queries }) => {
      const index = new Bm25(summaries.map(stemsOf));
      return queries.map((query) => rankOf(query, summaries, [...index.scores(stemsOf(asProse(query)))]));
    }),
  ),
};
const published = await Encoder.load(readModelSettings(homeFolder('cache'), process.env, () => {}));
let untuned: number[] | undefined;
for (const towers of [null, ...command.args]) {
  const encoder = towers ? await published.tuned(towers) : published;
  const { ranks, copies } = await search({ embed: (request) => encoder.embed(request) });
  untuned ??= copies;
  const gains = copies.map((score, at) => score - (untuned?.[at] as number));
  table[towers ?? 'untuned MiniLM'] = {
    ...rankScores(ranks),
    'BLEU of the best reference': mean(copies).toFixed(2),
    'gain, 95%': intervalOf(gains)
      .map((bound) => bound.toFixed(2))
      .join(' to '),
  };
}
console.log(`${untuned?.length} symbols of ${projects.length} projects, among ${rows.length} comments:`);
console.table(table);

async function search(encoder: Pick<Runner, 'embed'>): Promise<{ ranks: number[]; copies: number[] }> {
  const ranks: number[] = [];
  const copies: number[] = [];
  for (const { entries, summaries, queries } of projects) {
    const vectors: Vectors = new Map();
    await embedMissing(vectors, summaries, encoder);
    const asked = await encoder.embed({ role: 'code', texts: queries.map(asProse) });
    const found = await new Recall(entries, vectors, encoder).find(
      queries.map((subject) => ({ subject, isSelf: (entry) => entry === subject })),
    );
    for (const [at, query] of queries.entries()) {
      const scores = summaries.map((summary) => cosine(asked[at] as Float32Array, vectors.get(summary) as Int8Array));
      ranks.push(rankOf(query, summaries, scores));
      copies.push(bleu(found[at]?.[0]?.summary ?? '', [query.summary]));
    }
  }
  return { ranks, copies };
}

/** A tie counts against it. */
function rankOf({ summary }: CorpusRow, summaries: string[], scores: number[]): number {
  const own = scores[summaries.indexOf(summary)] as number;
  return scores.filter((score) => score >= own).length;
}

function rankScores(ranks: number[]) {
  const within = (top: number) => (100 * mean(ranks.map((rank) => Number(rank <= top)))).toFixed(1);
  return { 'recall at 1': within(1), 'recall at 10': within(10), MRR: mean(ranks.map((rank) => 1 / rank)).toFixed(3) };
}
