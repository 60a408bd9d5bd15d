// The one gate for every sentence that a model wrote: the name guard, and then the trained discriminator.
import type { Remembered } from '../../memory/index.ts';
import type { LanguageModel, ModelCard } from '../../model/index.ts';
import { bareName, contentWords, wordsOf } from '../../text/index.ts';
import type { Draft, Field, Sentence, Wording } from '../candidate.ts';
import { retrieverFits, sentenceFeatures } from './features.ts';
import { type Features, probabilityOf } from './logistic.ts';
import { foreignNames, Vocabulary } from './name-guard.ts';
import { TEXT_ONLY, weightsFor } from './weights.ts';

/** The wordings of one summary, or of one field. */
export interface Choice<Reference extends Remembered = Remembered> {
  draft: Draft<Reference>;
  field: Field | null;
  wordings: Wording<Reference>[];
}

export type Verdict<Reference> = Sentence<Reference> | NonNullable<Draft['skipped']>;

/** What is known of one repository: what its adapter takes off confidence, and how far its threshold has moved. */
export interface Calibration {
  discount: number;
  thresholdShift?: number;
}

/** A fence, a heading or "Here is a summary:" is no sentence. */
const PROSE = /^(?!```)[\p{L}\p{N}`].*[^:]$/u;

/** What to ask the model to project its states on, for `verify`. */
export function directionsFor({ id }: ModelCard): number[][] {
  return Object.values(weightsFor(id).probes);
}

/** For each choice its best wording, sure or not, or why none may go out at all. */
export async function verify<Reference extends Remembered>(
  model: LanguageModel,
  choices: Choice<Reference>[],
  { signal, discount, thresholdShift = 0 }: Calibration & { signal?: AbortSignal },
): Promise<Verdict<Reference>[]> {
  if (choices.length === 0) return [];
  const { id } = await model.describe(signal);
  const features = await featuresOf(model, choices, signal);
  return choices.map(({ draft, field, wordings }, at) => {
    const vocabulary = new Vocabulary(draft);
    const faults = wordings.map((wording) => faultOf(wording, vocabulary));
    const sentences = wordings.flatMap((wording, index): Sentence<Reference>[] => {
      if (faults[index] || (!field && draft.declines?.(wording.text))) return [];
      const weights = weightsFor(wording.logProbabilities.length > 0 ? id : TEXT_ONLY);
      const probes = Object.keys(weights.probes).map((name, index) => [name, wording.state[index]]);
      const evidence = { ...features[at]?.[index], ...Object.fromEntries(probes) };
      const confidence = Math.max(0, probabilityOf(evidence, field ? weights.field : weights.summary) - discount);
      const isSure = confidence >= (draft.minConfidence ?? weights.minConfidence + thresholdShift);
      return [{ text: wording.text, confidence, isSure, reference: sourceOf(wording), evidence }];
    });
    const rank = (sentence: Sentence) => Number(field ? sentence.isSure : isOffered(sentence, draft));
    const [best] = sentences.sort((a, b) => rank(b) - rank(a) || b.confidence - a.confidence);
    return best ?? faults[0] ?? { reason: 'no-text' };
  });
}

/** Whether a summary is sure, and says enough for its place. */
export function isOffered({ text, isSure }: Sentence, { refusesPlain }: Draft): boolean {
  return isSure && !refusesPlain?.(text);
}

/** For each wording of each choice, all that the discriminator sees but the probes. */
export async function featuresOf(
  model: Pick<LanguageModel, 'embed'>,
  choices: Choice[],
  signal?: AbortSignal,
): Promise<Features[][]> {
  const asked = choices.map(({ draft, wordings }) => ({
    subject: draft.subject,
    texts: wordings.map(({ text }) => text),
  }));
  const fits = await retrieverFits(model, asked, signal);
  return choices.map(({ draft, field, wordings }, at) => {
    const vocabulary = new Vocabulary(draft);
    return wordings.map((wording, index) => {
      const others = wordings.filter((other) => other !== wording && other.complete && !other.copied);
      return sentenceFeatures(wording, { draft, vocabulary, field, others, fit: fits[at]?.[index] as number });
    });
  });
}

/** What keeps a wording from going out, however likely it is. */
export function faultOf({ text, complete, failure, shown }: Wording, vocabulary: Vocabulary): Draft['skipped'] {
  if (failure) return { reason: 'no-text', detail: failure };
  if (!complete || !PROSE.test(text) || wordsOf(text).length < 2) return { reason: 'no-text' };
  const foreign = foreignNames(text, vocabulary, shown);
  return foreign.length > 0 ? { reason: 'foreign-name', detail: `The text named ${foreign.join(', ')}.` } : null;
}

/** Of the references that the model saw, the one whose words or name it used most; none, if it used none. */
function sourceOf<Reference extends Remembered>({ text, shown, copied }: Wording<Reference>): Reference | null {
  const used = contentWords(text);
  const named = new Set(text.match(/[\p{L}\p{N}_$]+/gu));
  const shared = ({ summary, name }: Reference) =>
    [...contentWords(summary)].filter((word) => used.has(word)).length + Number(named.has(bareName(name)));
  return copied ?? shown.filter((entry) => shared(entry) > 0).toSorted((a, b) => shared(b) - shared(a))[0] ?? null;
}
