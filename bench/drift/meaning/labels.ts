import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { digestOf } from '../../../src/languages/identity.ts';
import { gistOf, type Sentence } from '../../../src/review/stale/meaning/sentences.ts';

const ids = z.array(z.string());

/** By exhibit. All are model-labelled. */
export const LABELS = z
  .object({
    /** The marks of the sentences that the change made false, and that its author corrected. */
    corrections: z.record(z.string(), ids),
    otherRewordings: ids,
    /** Findings that were read. */
    real: ids,
    false: ids,
  })
  .parse(JSON.parse(readFileSync(new URL('./labels.json', import.meta.url), 'utf8')));

export const markOf = (sentence: Sentence) => digestOf([gistOf(sentence)]).slice(0, 4);

export const isCorrection = ({ id }: { id: string }) => id in LABELS.corrections;

export const wasFalse = ({ id }: { id: string }, sentence: Sentence) =>
  LABELS.corrections[id]?.includes(markOf(sentence)) ?? false;
