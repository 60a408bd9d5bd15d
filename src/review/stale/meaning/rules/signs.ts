import { isQuoted, numbersIn } from './claims.ts';
import type { Clash, Reading } from './clashes.ts';
import type { Signs } from './logistic.ts';
import type { JudgeTask } from './task.ts';
import { isSame, type Term, type Token } from './terms.ts';

/** What the head sees of a clash. */
export function signsOf({ was, now, token, extent, claims }: Clash, task: JudgeTask, reading: Reading): Signs {
  const { sentence, part, parameter } = task;
  const holds = (tokens: Token[] | null, term: Term) =>
    tokens?.some(({ terms }) => terms.some((other) => isSame(other, term))) ?? false;
  const [claim] = claims;
  const isNumber = was.kind === 'number';
  const line = reading.now.filter((other) => other.line === token.line);
  const signs: Record<string, number | boolean> = {
    [was.kind]: true,
    // The old value is nowhere in the new code, and the new one was nowhere in the old.
    gone: !holds(reading.now, was) && !reading.now.some(({ text }) => text === was.value),
    fresh: !holds(reading.old, now),
    swapped: extent === 2,
    crowded: Math.log(Math.max(1, reading.alterations.length)),
    churn: Math.sqrt(reading.churn),
    size: Math.log1p(reading.now.length) / 4,
    shared: Math.min(reading.sharedWords(token, sentence), 3) / 3,
    // A small number matches by chance.
    small: isNumber && Math.abs(Number(was.value)) <= 2,
    spelled: isNumber && claim.scale === undefined,
    measured: isNumber && numbersIn(sentence).some(({ start, factors }) => start === claim.start && factors.length > 0),
    quoted: isQuoted(claim, sentence),
    default: /\bdefault/i.test(sentence),
    wordy: Math.log1p(sentence.split(/\s+/).length) / 3,
    remark: part === 'remark',
    elsewhere: parameter !== null && !line.some(({ text }) => text === parameter),
  };
  return Object.fromEntries(Object.entries(signs).map(([name, value]) => [name, Number(value)]));
}
