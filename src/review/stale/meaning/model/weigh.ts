// The model's verdict on each sentence. It knows an excerpt and its sentences, and nothing of files.
import type { LanguageModel } from '../../../../model/index.ts';
import { asked, mended } from './ask.ts';
import type { Excerpt } from './excerpt.ts';
import { discriminated, type Verdict } from './judge.ts';
import type { Screened } from './screen.ts';

export async function weigh(
  model: LanguageModel,
  excerpt: Excerpt,
  suspects: Screened[],
  signal?: AbortSignal,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  // The sieve needs two versions, and a model that can score a text. Without them, the model's word stands.
  if (excerpt.before === null || !(await model.describe(signal)).isOpen) {
    for (const { sentence } of suspects) verdicts.push(await asked(model, excerpt, sentence, signal));
    return verdicts;
  }
  for (const one of await discriminated(model, excerpt, suspects, signal))
    verdicts.push(one.isFalse ? { ...one, rewrite: await mended(model, excerpt, one.sentence, signal) } : one);
  return verdicts;
}
