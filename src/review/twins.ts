import { CODE_LENGTH } from '../../model-runner/words.ts';
import { stemsOf } from '../memory/index.ts';
import { contentWords, foreignNames, isNamesake, type Lender } from './grounding.ts';
import type { Assignment, Draft } from './write.ts';

/** The Dice coefficient of two symbols' word pairs from which one's summary fits the other (docs/model.md). */
const MIN_LIKENESS = 0.7;
/** Fewer is a bare signature, which says too little of what either does. */
const MIN_PAIRS = 12;
/** The same code can still mean something else in another class. */
const MAX_CONFIDENCE = 0.9;

/** Where the project has documented a namesake with nearly the same code, its author's sentence replaces a less sure one. */
export function withTwin<Reference extends Lender>(
  draft: Draft<Reference>,
  { task, references, vocabulary }: Assignment<Reference>,
): Draft<Reference> {
  const own = wordPairs(task.code);
  if (!task.name || own.size < MIN_PAIRS) return draft;
  const [best] = references
    .filter((other) => isNamesake(task, other) && !saysHowItDiffers(other, task))
    .filter((other) => foreignNames(other.summary, vocabulary, [other]).length === 0)
    .map((twin) => ({ twin, likeness: dice(own, wordPairs(twin.code)) }))
    .sort((a, b) => b.likeness - a.likeness);
  const toBeat = draft.summary.complete && draft.foreign.length === 0 ? draft.summary.confidence : 0;
  const confidence = Math.min(best?.likeness ?? 0, MAX_CONFIDENCE);
  if (!best || confidence < Math.max(MIN_LIKENESS, toBeat)) return draft;
  const summary = { text: best.twin.summary, complete: true, confidence };
  return { summary, fields: draft.fields, references: [best.twin], foreign: [] };
}

/** Whether its summary has a word of its name, or of its code, that the other's lacks: "x, y or z" in a `Vector3`. */
function saysHowItDiffers(twin: Lender, other: Pick<Lender, 'name' | 'code'>): boolean {
  const said = contentWords(twin.summary);
  return (['name', 'code'] as const).some((part) => {
    const shared = new Set(stemsOf(other[part]?.slice(0, CODE_LENGTH) ?? ''));
    return stemsOf(twin[part]?.slice(0, CODE_LENGTH) ?? '').some((word) => said.has(word) && !shared.has(word));
  });
}

function wordPairs(code: string): Set<string> {
  const words = stemsOf(code.slice(0, CODE_LENGTH));
  return new Set(words.map((word, at) => `${word} ${words[at + 1]}`));
}

function dice(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((pair) => b.has(pair)).length) / Math.max(1, a.size + b.size);
}
