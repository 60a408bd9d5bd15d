import { Reading } from './clashes.ts';
import { type Head, readHeads } from './head.ts';
import { probabilityOf } from './logistic.ts';
import { insteadOf, replacementFor } from './rewording.ts';
import { signsOf } from './signs.ts';
import type { Contradiction, JudgeTask } from './task.ts';

/** For each sentence, its surest clash with the code, if that reaches the head's threshold. */
export function judge(tasks: JudgeTask[], heads = readHeads()): (Contradiction | null)[] {
  const readings = new Map<string, Reading>();
  return tasks.map((task) => {
    const key = JSON.stringify([task.language, task.oldCode, task.code]);
    const reading = readings.get(key) ?? new Reading(task);
    readings.set(key, reading);
    return contradictionOf(task, reading, task.oldCode === null ? heads.alone : heads.change);
  });
}

function contradictionOf(task: JudgeTask, reading: Reading, head: Head): Contradiction | null {
  const [best, ...others] = reading
    .clashes(task)
    .map((clash) => {
      const signs = signsOf(clash, task, reading);
      return { clash, signs, confidence: probabilityOf(signs, head) };
    })
    .sort((a, b) => b.confidence - a.confidence);
  if (!best || best.confidence < head.threshold) return null;
  const { clash, signs, confidence } = best;
  const isSole = others.every(
    (other) => other.clash.was.value === clash.was.value && other.clash.now.value === clash.now.value,
  );
  // With no old version, nothing tells whether the comment or the code is wrong.
  const replacement = isSole && task.oldCode !== null ? replacementFor(clash, signs, task.sentence) : null;
  const [{ start, end }] = clash.claims;
  return { confidence, start, end, line: clash.token.line, instead: insteadOf(clash), replacement };
}
