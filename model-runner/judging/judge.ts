import type { Contradiction, JudgeRequest, JudgeTask } from '../protocol.ts';
import { Reading } from './clashes.ts';
import { type Heads, probabilityOf, readHeads } from './head.ts';
import { insteadOf, replacementFor } from './rewording.ts';
import { signsOf } from './signs.ts';

const SHIPPED = readHeads();

/** For each sentence, its surest clash with the code, if that reaches the head's threshold. */
export function judge({ tasks }: JudgeRequest, heads = SHIPPED): (Contradiction | null)[] {
  return tasks.map((task) => contradictionOf(task, heads));
}

function contradictionOf(task: JudgeTask, heads: Heads): Contradiction | null {
  const head = task.oldCode === null ? heads.alone : heads.change;
  const reading = new Reading(task);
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
