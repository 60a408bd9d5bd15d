// The discriminator that tells a false sentence from one that only became less likely.
import type { Answer, LanguageModel } from '../../../../model/index.ts';
import { type Features, probabilityOf } from '../../../verify/logistic.ts';
import type { Sentence } from '../sentences.ts';
import type { Excerpt } from './excerpt.ts';
import { sieveReply } from './prompts.ts';
import type { Screened } from './screen.ts';
import { type Sifted, sifted, totalOf } from './sieve.ts';
import { meaningWeights } from './weights.ts';

export interface Verdict {
  sentence: Sentence;
  isFalse: boolean;
  /** Other words for it. */
  rewrite?: Answer;
  /** Why the model could not tell. */
  failure?: string;
}

/** One word can fall by twenty nats, and would drown all else. */
const squashed = (nats: number) => Math.sign(nats) * Math.log1p(Math.abs(nats));

/** All that the discriminator sees but the probe. */
export function evidenceOf({ suspicion }: Screened, one: Sifted): Features {
  return {
    suspicion: Math.log(suspicion / (1 - suspicion)),
    fall: squashed(Math.max(0, ...one.falls)),
    rise: squashed(-Math.min(0, ...one.falls)),
    total: squashed(totalOf(one)),
  };
}

export async function discriminated(
  model: LanguageModel,
  excerpt: Excerpt,
  suspects: Screened[],
  signal?: AbortSignal,
): Promise<Verdict[]> {
  const { judges, plain } = meaningWeights();
  const judge = judges[(await model.describe(signal)).id] ?? plain;
  const texts = suspects.map(({ sentence }) => sieveReply(sentence));
  const all = await sifted(model, excerpt, texts, { signal, directions: judge.probes });
  return suspects.map((suspect, at) => {
    const one = all[at] as Sifted;
    const confidence = probabilityOf({ ...evidenceOf(suspect, one), probe: one.shift[0] ?? 0 }, judge);
    return { sentence: suspect.sentence, isFalse: !one.failure && confidence >= judge.threshold, failure: one.failure };
  });
}
