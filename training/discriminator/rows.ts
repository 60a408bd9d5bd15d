// Joins the written sentences to their labels, and to what the product's gate would see of each.
import type { Label } from '../../bench/fresh/sheet.ts';
import type { LanguageModel } from '../../src/model/index.ts';
import { faultOf, featuresOf } from '../../src/review/verify/index.ts';
import type { Features } from '../../src/review/verify/logistic.ts';
import { Vocabulary } from '../../src/review/verify/name-guard.ts';
import { idOf } from './sheet.ts';
import type { Sample, Sentence, Written } from './store.ts';

export interface Row {
  sample: Sample;
  sentence: Sentence;
  label: Label;
  /** Null for a sentence that the product would not write, or that the name guard stops. It trains only the probes. */
  features: Features | null;
}

/** An endpoint is asked for one wording from the code alone, and so the others are left out. */
export function asByEndpoint({ sample, sentences }: Written): Written {
  const [, ...further] = sentences.filter(
    ({ origin, field, shown }) => origin === 'own' && !field && shown.length === 0,
  );
  return { sample, sentences: sentences.filter((sentence) => !further.includes(sentence)) };
}

export async function rowsOf(model: LanguageModel, written: Written[], labels: Map<string, Label>): Promise<Row[]> {
  const choices = written.flatMap(({ sample: { draft }, sentences }) => {
    const own = sentences.filter(({ origin }) => origin === 'own');
    return [
      { draft, field: null, wordings: own.filter(({ field }) => !field) },
      ...own.flatMap((sentence) => (sentence.field ? [{ draft, field: sentence.field, wordings: [sentence] }] : [])),
    ];
  });
  const features = await featuresOf(model, choices);
  const seen = new Map<Sentence, Features | undefined>();
  for (const [at, { draft, wordings }] of choices.entries()) {
    const vocabulary = new Vocabulary(draft);
    for (const [index, wording] of wordings.entries()) {
      if (!faultOf(wording, vocabulary)) seen.set(wording, features[at]?.[index]);
    }
  }
  return written.flatMap(({ sample, sentences }) =>
    sentences.flatMap((sentence) => {
      const label = labels.get(idOf(sample, sentence));
      return label && sentence.state.length > 0
        ? [{ sample, sentence, label, features: seen.get(sentence) ?? null }]
        : [];
    }),
  );
}
