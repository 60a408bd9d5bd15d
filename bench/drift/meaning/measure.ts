import { RULES, type RuleName, refuted } from '../../../src/review/stale/meaning/facts/index.ts';
import { gistOf, textOf } from '../../../src/review/stale/meaning/sentences.ts';
import { parser } from '../clone.ts';
import { show, suspectIn } from './exhibit.ts';
import { isCorrection, LABELS, markOf } from './labels.ts';
import type { Exhibit } from './mine.ts';

/** Whether the author took this sentence out or reworded it. */
const wasCorrected = ({ correction }: Exhibit, sentence: string) =>
  correction !== undefined && !gistOf({ sentence: correction }).includes(gistOf({ sentence }));

/** Prints the reworded comments that nobody has read yet, with each sentence's mark. */
export async function unreadCorrections(exhibits: Exhibit[]) {
  const reworded = exhibits.filter(({ sample }) => sample === 'reworded');
  const unread = reworded.filter((one) => !isCorrection(one) && !LABELS.otherRewordings.includes(one.id));
  for (const exhibit of unread) {
    const suspect = await suspectIn(exhibit);
    const lines = suspect?.sentences.map((sentence) => `${markOf(sentence)} ${textOf(sentence)}`);
    if (suspect && lines) show(exhibit, suspect, lines);
  }
  return { reworded: reworded.length, corrections: reworded.filter(isCorrection).length, unread: unread.length };
}

/** Each rule's findings, where the author left the comment and where the old one was put back. Prints the unread. */
export async function byFacts(exhibits: Exhibit[]) {
  const rules = Object.keys(RULES) as RuleName[];
  const row = () => ({ left: 0, leftReal: 0, putBack: 0, putBackReal: 0, edits: 0, unread: 0, caught: 0 });
  const rows = Object.fromEntries([...rules, 'all'].map((rule) => [rule, row()]));
  for (const exhibit of exhibits) {
    const suspect = await suspectIn(exhibit);
    const findings = suspect ? await refuted(parser, [suspect], rules) : [];
    // A comment that was partly reworded is two exhibits. Each sentence counts in one.
    const own = findings.find(({ fragment }) => !exhibit.correction || wasCorrected(exhibit, fragment));
    if (!suspect || !own) continue;
    const isReal = LABELS.real.includes(exhibit.id);
    const isUnread = !isReal && !LABELS.false.includes(exhibit.id);
    if (isUnread) show(exhibit, suspect, [own.rule, own.fragment, own.detail, ...own.splices.map(({ text }) => text)]);
    for (const counts of [rows[own.rule], rows.all] as ReturnType<typeof row>[]) {
      const side = exhibit.correction ? 'putBack' : 'left';
      counts[side]++;
      counts[`${side}Real`] += Number(isReal);
      counts.edits += own.splices.length;
      counts.unread += Number(isUnread);
      counts.caught += Number(isReal && isCorrection(exhibit));
    }
  }
  const count = (sample: string) => exhibits.filter((one) => one.sample === sample && !one.correction).length;
  const corrections = exhibits.filter(isCorrection).length;
  console.log(`${count('consecutive')} consecutive, ${count('screened')} screened, ${corrections} corrections`);
  return rows;
}
