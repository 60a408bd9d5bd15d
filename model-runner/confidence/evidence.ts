import type { Evidence, WriteTask } from '../protocol.ts';
import { bareName, stem, stemsOf, wordsOf } from '../words.ts';
import { CONNECTIVES } from '../writing/foreign-words.ts';
import { ownText, squeeze } from '../writing/prompt.ts';
import type { Judged } from '../writing/verdict.ts';

/** The signs of whether a summary is right: from the decoder, from the discriminator, and from the code. */
export function evidenceFor(task: WriteTask, text: string, logProbabilities: number[], references: Judged[]): Evidence {
  const said = meaningful(text.slice(task.opening?.length));
  const own = new Set(stemsOf(ownText(task)));
  const summaries = references.map(({ index }) => stemsOf(squeeze(task.references[index]?.summary ?? '')));
  const lent = new Set(summaries.flat());
  const name = meaningful(squeeze(bareName(task.name)));
  const trust = references[0]?.trust ?? null;
  return {
    ...(logProbabilities.length > 0 && {
      likelihood: logProbabilities.reduce((sum, value) => sum + value) / logProbabilities.length,
      weakest: Math.min(...logProbabilities),
    }),
    ...(trust !== null && { trust }),
    // The share of the summary's words that the symbol has.
    grounding: share(said, (word) => own.has(word)),
    // The share of the name's words that the summary has. A sibling's summary lacks the word that sets them apart.
    ...(name.length > 0 && { naming: share(name, (word) => said.includes(word)) }),
    // The share of the summary's words that only a reference has.
    borrowing: share(said, (word) => lent.has(word) && !own.has(word)),
    length: Math.log1p(said.length),
    copied: Number(summaries.some((words) => words.join() === stemsOf(text).join())),
    repetition: (said.length - new Set(said).size) / Math.max(1, said.length),
    size: Math.log1p(squeeze(task.code).length),
  };
}

function meaningful(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !CONNECTIVES.has(word))
    .map(stem);
}

function share(words: string[], holds: (word: string) => boolean): number {
  return words.filter(holds).length / Math.max(1, words.length);
}
