import { type Calibration, confidenceOf } from '../confidence/calibration.ts';
import { evidenceFor } from '../confidence/evidence.ts';
import type { Phrase, WriteTask, Writing } from '../protocol.ts';
import type { Outcome } from './batch.ts';
import type { Judged } from './verdict.ts';

/** Weighs what was written for a task, whichever model wrote it. */
export function asWriting(
  task: WriteTask,
  { phrases, logProbabilities }: Omit<Outcome, 'verdicts'>,
  references: Judged[],
  calibration: Calibration,
  fit?: number,
): Writing {
  const [summary, ...fields] = phrases as [Phrase, ...Phrase[]];
  const evidence = {
    ...evidenceFor(task, summary.text, logProbabilities, references),
    ...(fit !== undefined && { fit }),
  };
  return {
    summary: { ...summary, confidence: summary.text ? confidenceOf(evidence, calibration) : 0 },
    evidence,
    fields: markRepeats(fields),
    usedReferences: references.map(({ index }) => index),
  };
}

export function earnsFields({ fieldsFrom }: WriteTask, { complete, confidence }: Phrase): boolean {
  return fieldsFrom === undefined || (complete && confidence >= fieldsFrom);
}

/** Giving one field the words of another is a loop too. */
function markRepeats(fields: Phrase[]): Phrase[] {
  const said = new Set<string>();
  return fields.map((field) => {
    const isRepeat = said.has(field.text);
    said.add(field.text);
    return isRepeat ? { ...field, complete: false } : field;
  });
}
