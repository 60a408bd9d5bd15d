// The steps that need the model: their fit, and their measure.
import { writeWhole } from '../../../model-runner/write-whole.ts';
import type { LanguageModel } from '../../../src/model/index.ts';
import { excerptOf } from '../../../src/review/stale/meaning/model/excerpt.ts';
import { worthReading } from '../../../src/review/stale/meaning/model/index.ts';
import { rewritten } from '../../../src/review/stale/meaning/model/rewrite.ts';
import { weigh } from '../../../src/review/stale/meaning/model/weigh.ts';
import { MEANING, type MeaningWeights } from '../../../src/review/stale/meaning/model/weights.ts';
import { textOf } from '../../../src/review/stale/meaning/sentences.ts';
import { weightsFile } from '../../../src/review/verify/weights.ts';
import { show, suspectIn } from './exhibit.ts';
import { drawn, type Example, fitJudge, fitScreen, rowsOf } from './fit.ts';
import { isCorrection, LABELS, wasFalse } from './labels.ts';
import type { Exhibit } from './mine.ts';

/** An id is a digest, so this order is a fair draw. */
const shuffled = <E extends Exhibit>(exhibits: E[]) => exhibits.toSorted((a, b) => (a.id < b.id ? -1 : 1));

/** Ships the weights, and tells how each judge does on projects that it was not fitted on. */
export async function fitted(model: LanguageModel, exhibits: (Exhibit & { repo: string })[], size: number) {
  const examples: Example[] = [];
  for (const exhibit of shuffled(exhibits)) {
    const isFalse = isCorrection(exhibit);
    if (!isFalse && (exhibit.sample !== 'consecutive' || LABELS.real.includes(exhibit.id))) continue;
    const suspect = await suspectIn(exhibit);
    const excerpt = suspect && excerptOf(suspect);
    const sentences = suspect?.sentences.filter((sentence) => !isFalse || wasFalse(exhibit, sentence)) ?? [];
    if (excerpt && sentences.length > 0)
      examples.push({ repo: exhibit.repo, commit: exhibit.commit, excerpt, sentences, isFalse });
  }
  const screen = fitScreen(examples);
  const rows = await rowsOf(model, drawn(examples, screen, size));
  const fits = { probed: fitJudge(rows, true), plain: fitJudge(rows, false) };
  const { id } = await model.describe();
  const weights: MeaningWeights = { screen, judges: { [id]: fits.probed.judge }, plain: fits.plain.judge };
  const short = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toPrecision(6)) : value);
  await writeWhole(weightsFile(MEANING), `${JSON.stringify(weights, short)}\n`);
  const table = Object.entries(fits).map(([name, { judge, confidences }]) => {
    const flagged = rows.filter((_, at) => (confidences[at] as number) >= judge.threshold);
    const share = (kind: boolean) =>
      [flagged, rows].map((some) => some.filter(({ isFalse }) => isFalse === kind).length).join(' of ');
    return [name, { caught: share(true), alarms: share(false) }];
  });
  return Object.fromEntries(table);
}

/** On every correction and `size` consecutive changes. It prints each finding, to be read. */
export async function byModel(model: LanguageModel, exhibits: Exhibit[], size: number) {
  const consecutive = shuffled(exhibits.filter(({ sample }) => sample === 'consecutive')).slice(0, size);
  const table: Record<string, object> = {};
  for (const [name, sample] of Object.entries({ corrections: shuffled(exhibits.filter(isCorrection)), consecutive })) {
    const counts = { comments: sample.length, tooLong: 0, screened: 0, found: 0, real: 0, unread: 0, rewrites: 0 };
    table[name] = counts;
    for (const exhibit of sample) {
      const suspect = await suspectIn(exhibit);
      const excerpt = suspect && excerptOf(suspect);
      if (suspect && !excerpt) counts.tooLong++;
      const suspects = excerpt ? worthReading(suspect, excerpt) : [];
      if (!excerpt || suspects.length === 0) continue;
      counts.screened++;
      const found = (await weigh(model, excerpt, suspects)).filter(({ isFalse }) => isFalse);
      if (found.length === 0) continue;
      const lines = [];
      for (const { sentence, rewrite } of found) {
        const isOffered = rewrite && (await rewritten({ model }, suspect.after, sentence, rewrite)).length > 0;
        if (isOffered) counts.rewrites++;
        lines.push(`Found: ${textOf(sentence)}`, ...(isOffered ? [`Offered: ${rewrite.text}`] : []));
      }
      show(exhibit, suspect, lines);
      const isReal = LABELS.real.includes(exhibit.id) || found.some(({ sentence }) => wasFalse(exhibit, sentence));
      counts.found++;
      counts.real += Number(isReal);
      counts.unread += Number(!isReal && !isCorrection(exhibit) && !LABELS.false.includes(exhibit.id));
    }
  }
  return table;
}
