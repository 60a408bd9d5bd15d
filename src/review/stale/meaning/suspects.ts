import type { Finding } from '../finding.ts';
import type { Note, Versions } from './notes.ts';
import { gistOf, type Sentence, sentencesOf, textOf } from './sentences.ts';

/** Longer code or sentences are not judged, which bounds the cost. */
const MAX_CODE = 20_000;
const MAX_SENTENCE = 600;

/** A note, and those of its sentences that may be false. */
export interface Suspect extends Versions {
  sentences: Sentence[];
}

/** A sentence that the change itself wrote or reworded is its author's word on the new code. */
export function suspectOf({ before, after }: Versions): Suspect {
  const old = before && new Set(sentencesOf(before).map(gistOf));
  const sentences = (after.code.length <= MAX_CODE ? sentencesOf(after) : []).filter(
    (sentence) => sentence.sentence.length <= MAX_SENTENCE && (!old || old.has(gistOf(sentence))),
  );
  return { before, after, sentences };
}

/** Leaves out the sentences in which these findings have already found a fault. */
export function unexplained(suspects: Suspect[], findings: Finding[]): Suspect[] {
  return suspects.flatMap((suspect) => {
    const faults = findings.flatMap(({ view, at, splices }) => (view === suspect.after.view ? [at, ...splices] : []));
    const sentences = suspect.sentences.filter(
      ({ start, sentence }) => !faults.some((fault) => fault.start < start + sentence.length && start < fault.end),
    );
    return sentences.length > 0 ? { ...suspect, sentences } : [];
  });
}

/** Whichever step finds it, a false sentence is known by its own words. `line` is that of the code that shows why. */
export function findingAt({ view, symbol }: Note, sentence: Sentence, line: number | null): Omit<Finding, 'detail'> {
  const { start } = sentence;
  return {
    kind: 'meaning-changed',
    fragment: textOf(sentence),
    at: { start, end: start + sentence.sentence.length },
    splices: [],
    view,
    symbol: symbol ?? view.symbolAt(start),
    cause: line === null ? null : { path: view.file.path, line },
  };
}
