import { writeFileSync } from 'node:fs';
import { type Head, type Heads, headsFile } from '../../../src/review/stale/meaning/rules/head.ts';
import { signsOf } from '../../../src/review/stale/meaning/rules/signs.ts';
import { probabilityOf, type Signs } from '../../../src/review/verify/logistic.ts';
import { likelihoodOf } from './backbone.ts';
import { type Case, casesOf, type Mode } from './cases.ts';
import { areaUnderCurve, type Example, fitHead } from './fit.ts';
import { isReadAsStale, shown } from './labels.ts';
import { drawn, MANIFEST } from './manifest.ts';

const FOLDS = 5;
/** Above the floor of 80%, since a threshold looks best on the sample that chose it. */
const WANTED_PRECISION = 0.9;
/** With no old version clashes are many, so only a sample of those that stayed is read, and the surest. */
const READ_ALONE = 40;

interface Row extends Example {
  one: Case;
  read: boolean | undefined;
}

/** A label is what the author did, unless the case has been read. */
function rowsOf(mode: Mode): Row[] {
  const projects = MANIFEST.projects.filter(({ split }) => split === 'train');
  return projects
    .flatMap((project) => casesOf(project, mode))
    .map((one) => {
      const read = isReadAsStale(mode, one.key);
      return {
        one,
        read,
        isStale: read ?? one.fate === 'corrected',
        signs: signsOf(one.clashes[0], one.task, one.reading),
      };
    });
}

/** Each row scored by a head that has not seen its project. */
function heldOut(rows: Row[]) {
  const foldOf = ({ one }: Row) => MANIFEST.projects.indexOf(one.project) % FOLDS;
  return Array.from({ length: FOLDS }, (_, fold) => fold).flatMap((fold) => {
    const head = fitHead(rows.filter((row) => foldOf(row) !== fold));
    return rows.filter((row) => foldOf(row) === fold).map((row) => ({ ...row, score: probabilityOf(row.signs, head) }));
  });
}

function trained(mode: Mode): { head: Head; figures: object } {
  const rows = rowsOf(mode);
  const scored = heldOut(rows);
  // What an author corrected in the same commit never becomes a finding, so it has no say in the threshold.
  const kept = scored.filter(({ one }) => one.fate === 'kept').sort((a, b) => b.score - a.score);
  const sample = mode === 'alone' ? kept.slice(0, READ_ALONE) : kept;
  const unread = sample.filter(({ read }) => read === undefined);
  for (const { one } of drawn(unread, unread.length, (row) => row.one.key)) console.log(shown(one));
  const cuts = sample.map(({ score }) => {
    const found = sample.filter((row) => row.score >= score);
    return { score, found: found.length, real: found.filter(({ read }) => read).length };
  });
  // Where no cut is precise enough, the best one is taken, counting one false finding more against the short ones.
  const merit = ({ real, found }: (typeof cuts)[number]) => real / (found + 1);
  const cut =
    cuts.findLast((one) => merit(one) >= WANTED_PRECISION) ??
    cuts.reduce((best, one) => (merit(one) > merit(best) ? one : best));
  const threshold = Math.floor(cut.score * 100) / 100;
  const figures = {
    corrected: rows.length - kept.length,
    kept: kept.length,
    keptStale: kept.filter(({ read }) => read).length,
    unread: unread.length,
    area: areaUnderCurve(scored),
    threshold,
    found: cut.found,
    real: cut.real,
  };
  return { head: { ...fitHead(rows), threshold }, figures };
}

/** Fits both heads to the training projects and writes them. Prints the cases that are still to be read. */
export function train() {
  const [change, alone] = [trained('change'), trained('alone')];
  const heads: Heads = { version: 1, change: change.head, alone: alone.head };
  writeFileSync(headsFile(), `${JSON.stringify(heads, null, 2)}\n`);
  return { change: change.figures, alone: alone.figures };
}

/** Whether the head for changes gains from one more sign: how much less likely the backbone finds the sentence after the change. */
export async function withBackbone(size: number) {
  const rows = drawn(rowsOf('change'), size, ({ one }) => one.key);
  const richer: Row[] = [];
  for (const row of rows) {
    const { oldCode, code, sentence } = row.one.task;
    const { line } = row.one.clashes[0].token;
    const lines = code.split('\n');
    const old = (oldCode ?? '').split('\n');
    // Both windows open on the same line of code, just above the alteration.
    const first = Math.max(0, line - 1);
    const oldFirst = old.includes(lines[first] ?? '') && lines[first]?.trim() ? old.indexOf(lines[first]) : first;
    const [before, after] = [old.slice(oldFirst, oldFirst + 4), lines.slice(first, first + 4)].map((part) =>
      part.join('\n'),
    );
    const fall = (await likelihoodOf(sentence, before ?? '')) - (await likelihoodOf(sentence, after ?? ''));
    richer.push({ ...row, signs: { ...row.signs, fall: Math.tanh(4 * fall) } satisfies Signs });
  }
  const backboneAlone = areaUnderCurve(richer.map(({ signs, isStale }) => ({ score: signs.fall ?? 0, isStale })));
  return {
    change: {
      cases: rows.length,
      backboneAlone,
      head: areaUnderCurve(heldOut(rows)),
      both: areaUnderCurve(heldOut(richer)),
    },
  };
}
