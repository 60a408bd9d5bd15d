import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { openRunner } from '../../../model-runner/client.ts';
import { homeFolder } from '../../../src/config/index.ts';
import { openModel } from '../../../src/model/index.ts';
import { symbolChanges } from '../../../src/review/change/symbol-changes.ts';
import { RULES, type RuleName, refuted } from '../../../src/review/stale/meaning/facts/index.ts';
import { excerptOf } from '../../../src/review/stale/meaning/model/excerpt.ts';
import { telling } from '../../../src/review/stale/meaning/model/index.ts';
import { rewritten } from '../../../src/review/stale/meaning/model/rewrite.ts';
import { SUSPECT_FROM, weigh } from '../../../src/review/stale/meaning/model/weigh.ts';
import { recodedNotes } from '../../../src/review/stale/meaning/notes.ts';
import { gistOf, textOf } from '../../../src/review/stale/meaning/sentences.ts';
import { type Suspect, suspectOf } from '../../../src/review/stale/meaning/suspects.ts';
import { parser } from '../clone.ts';
import { type Exhibit, parsed } from './mine.ts';

const ids = z.array(z.string());
/** By exhibit: the corrections of prose that the change made false, and the findings that are real and that are not. */
const LABELS = z
  .object({ corrections: ids, otherRewordings: ids, real: ids, false: ids })
  .parse(JSON.parse(readFileSync(new URL('./labels.json', import.meta.url), 'utf8')));

const isCorrection = ({ id }: Exhibit) => LABELS.corrections.includes(id);
/** Whether the author took this sentence out or reworded it. */
const wasCorrected = ({ correction }: Exhibit, sentence: string) =>
  correction !== undefined && !gistOf({ sentence: correction }).includes(gistOf({ sentence }));

async function suspectIn({ path, before, after, line }: Exhibit): Promise<Suspect | undefined> {
  const pairs = [{ oldPath: path, before: await parsed(path, before), after: await parsed(path, after) }];
  const notes = recodedNotes(pairs, symbolChanges(pairs)).find(
    ({ after: { view, span } }) => view.lineAt(span.start) === line,
  );
  return notes && suspectOf(notes);
}

function show({ id, commit, path, sample, correction }: Exhibit, suspect: Suspect, lines: string[]): void {
  const diff = excerptOf(suspect)?.diff ?? '(a long change)';
  const written = correction === undefined ? [] : [`The author wrote: ${textOf({ sentence: correction })}`];
  console.log([`\n## ${id} ${sample} ${commit.slice(0, 8)} ${path}`, ...lines, ...written, diff].join('\n'));
}

/** Prints the reworded comments that nobody has read yet. */
export async function unreadCorrections(exhibits: Exhibit[]) {
  const reworded = exhibits.filter(({ sample }) => sample === 'reworded');
  const unread = reworded.filter((one) => !isCorrection(one) && !LABELS.otherRewordings.includes(one.id));
  for (const exhibit of unread) {
    const suspect = await suspectIn(exhibit);
    const lost = suspect?.sentences.map(textOf).filter((sentence) => wasCorrected(exhibit, sentence));
    if (suspect && lost) show(exhibit, suspect, lost);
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

/** The model's steps alone, on `size` corrections and as many consecutive changes, in the order of their ids. */
export async function byModel(exhibits: Exhibit[], size: number, id?: string) {
  const runner = openRunner({ home: homeFolder('cache') });
  const model = openModel(runner, { model: id });
  const drawn = exhibits.toSorted((a, b) => a.id.localeCompare(b.id));
  const samples = {
    corrections: drawn.filter(isCorrection),
    consecutive: drawn.filter((one) => one.sample === 'consecutive'),
  };
  const row = () => ({ comments: 0, tooLong: 0, sifted: 0, found: 0, rewrites: 0 });
  const rows = { corrections: row(), consecutive: row() };
  // In step, so that a run which is stopped early has some of each.
  for (let at = 0; at < size; at++) {
    for (const name of ['corrections', 'consecutive'] as const) {
      const [exhibit, counts] = [samples[name][at], rows[name]];
      const suspect = exhibit && (await suspectIn(exhibit));
      if (!exhibit || !suspect) continue;
      counts.comments++;
      const excerpt = excerptOf(suspect);
      if (!excerpt) counts.tooLong++;
      const all = excerpt ? await weigh(model, excerpt, telling(suspect, excerpt).sentences) : [];
      const weighed = all.filter(({ sentence }) => !exhibit.correction || wasCorrected(exhibit, sentence.sentence));
      const lines = [];
      for (const { sentence, fall, gain, rewrite, isFalse } of weighed) {
        const splices = isFalse && rewrite ? await rewritten({ model }, suspect.after, sentence, rewrite) : [];
        counts.rewrites += Number(splices.length > 0);
        const verdict = { fall, gain, isFalse, isOffered: splices.length > 0, rewrite: rewrite?.text };
        lines.push(`${textOf(sentence)} ${JSON.stringify(verdict)}`);
      }
      counts.sifted += Number(weighed.some(({ fall }) => (fall ?? 0) >= SUSPECT_FROM));
      counts.found += Number(weighed.some(({ isFalse }) => isFalse));
      show(exhibit, suspect, lines);
    }
  }
  await runner.close();
  return rows;
}
