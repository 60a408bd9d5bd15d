import type { Remembered, Subject } from '../../memory/index.ts';
import type { LanguageModel } from '../../model/index.ts';
import { bareName, CODE_LENGTH, contentWords, overlapOf, stemsOf, wordPairs } from '../../text/index.ts';
import type { Draft } from '../candidate.ts';
import { MAX_REFERENCES } from '../write/prompt.ts';
import { referenceFeatures, retrieverFits } from './features.ts';
import { probabilityOf } from './logistic.ts';
import { referenceWeights } from './weights.ts';

/** From this overlap of two symbols' code, one's summary may fit the other as it stands. */
const MIN_OVERLAP = 0.7;
/** Fewer pairs of words is a bare signature, which says too little of what either does. */
const MIN_PAIRS = 12;

/** For each draft, the references that are expected to share much of its true summary, likeliest first. */
export async function helpfulReferences<Reference extends Remembered>(
  model: Pick<LanguageModel, 'embed'>,
  drafts: Draft<Reference>[],
  signal?: AbortSignal,
): Promise<Reference[][]> {
  const weights = referenceWeights();
  const asked = drafts.map(({ subject, references }) => ({ subject, texts: references.map(({ summary }) => summary) }));
  const fits = await retrieverFits(model, asked, signal);
  return drafts.map((draft, at) =>
    draft.references
      .map((reference, rank) => {
        const features = referenceFeatures(draft, reference, fits[at]?.[rank] as number);
        return { reference, chance: probabilityOf(features, weights) };
      })
      .filter(({ chance }) => chance >= weights.threshold)
      .sort((a, b) => b.chance - a.chance)
      .filter(
        ({ reference }, at, all) => all.findIndex((other) => other.reference.summary === reference.summary) === at,
      )
      .slice(0, MAX_REFERENCES)
      .map(({ reference }) => reference),
  );
}

/** A reference with the same name and nearly the same code, whose author's sentence is one more wording. */
export function duplicateAmong<Reference extends Remembered>(subject: Subject, references: Reference[]) {
  const own = wordPairs(subject.code);
  if (!subject.name || own.size < MIN_PAIRS) return undefined;
  return references.find(
    (other) =>
      bareName(other.name) === bareName(subject.name) &&
      // Overloads in one file differ in just what their summaries should say.
      (other.name !== subject.name || other.path !== subject.path || subject.path === null) &&
      overlapOf(own, wordPairs(other.code)) >= MIN_OVERLAP &&
      !saysHowItDiffers(other, subject),
  );
}

/** Whether its summary has a word of its name, or of its code, that the other's lacks: "x, y or z" in a `Vector3`. */
function saysHowItDiffers(reference: Remembered, other: Subject): boolean {
  const said = contentWords(reference.summary);
  return (['name', 'code'] as const).some((part) => {
    const shared = new Set(stemsOf(other[part]?.slice(0, CODE_LENGTH) ?? ''));
    return stemsOf(reference[part]?.slice(0, CODE_LENGTH) ?? '').some((word) => said.has(word) && !shared.has(word));
  });
}
