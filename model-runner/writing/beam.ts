import type { KvCache } from '../inference/kv-cache.ts';
import type { PhraseBuilder } from './phrase.ts';

export const BEAMS = 4;

interface Beam {
  builder: PhraseBuilder;
  row: number;
}

/**
 * Beam search, with one beam in each row of the cache. Row 0 must hold the prompt, and is left holding just that.
 * `step` reads one token into every row. Returns the ended phrase with the best log-probability a token.
 */
export async function searchBeams(
  start: PhraseBuilder,
  firstLogits: Float32Array,
  cache: Pick<KvCache, 'lengths' | 'copyRow'>,
  step: (tokens: number[][]) => Promise<Float32Array>,
): Promise<PhraseBuilder> {
  const rows = [...cache.lengths.keys()];
  const promptLength = cache.lengths[0] as number;
  const vocabulary = firstLogits.length;
  for (const row of rows.slice(1)) cache.copyRow(0, row);

  const ended = new Map<string, PhraseBuilder>();
  let beams: Beam[] = [{ builder: start, row: 0 }];
  let logits = firstLogits;
  for (;;) {
    const branches = beams
      .flatMap(({ builder, row }) =>
        builder
          .branches(logits.subarray(row * vocabulary, (row + 1) * vocabulary), rows.length)
          .map((branch) => ({ builder: branch, row })),
      )
      .sort((a, b) => b.builder.total - a.builder.total);
    for (const { builder } of branches.slice(0, rows.length).filter(({ builder }) => !builder.isOpen)) {
      if (!ended.has(builder.phrase.text)) ended.set(builder.phrase.text, builder);
    }
    beams = branches.filter(({ builder }) => builder.isOpen).slice(0, rows.length);
    const [leader] = beams;
    if (!leader || (ended.size >= rows.length && scoreOf(leader.builder) < scoreOf(bestOf(ended)))) break;

    // A beam's first branch stays in its row; the others take the rows of beams that died.
    const free = rows.filter((row) => beams.every((beam) => beam.row !== row));
    const taken = new Set<number>();
    for (const beam of beams) {
      if (taken.has(beam.row)) {
        const row = free.pop() as number;
        cache.copyRow(beam.row, row, promptLength);
        beam.row = row;
      }
      taken.add(beam.row);
    }
    logits = await step(rows.map((row) => (beams.find((beam) => beam.row === row) ?? leader).builder.tokens.slice(-1)));
  }
  cache.lengths[0] = promptLength;
  return bestOf(ended);
}

/** By the token, or the shortest would always win. */
function scoreOf({ total, tokens, isOpen }: PhraseBuilder): number {
  return total / (tokens.length + Number(!isOpen));
}

function bestOf(ended: Map<string, PhraseBuilder>): PhraseBuilder {
  const isComplete = ({ phrase }: PhraseBuilder) => Number(phrase.complete);
  return [...ended.values()].sort(
    (a, b) => isComplete(b) - isComplete(a) || scoreOf(b) - scoreOf(a),
  )[0] as PhraseBuilder;
}
