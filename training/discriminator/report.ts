// What a fit is worth. Every confidence here comes from a fit to other projects.
import { LABELS, type Label } from '../../bench/fresh/sheet.ts';
import { mean } from '../../src/eval/statistics.ts';
import { groupBy } from '../../src/review/index.ts';
import type { Scored } from './fit.ts';
import type { Row } from './rows.ts';

const THRESHOLDS = [0, 0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9];

type Table = Record<string, Record<string, number>>;

const percent = (share: number) => Math.round(100 * share);
const shareOf = (rows: Row[], name: Label) => mean(rows.map(({ label }) => Number(label === name)));

function countsOf(rows: Row[]): Record<string, number> {
  const shares = (Object.keys(LABELS) as Label[]).map((name) => [`${name} %`, percent(shareOf(rows, name))]);
  return { sentences: rows.length, ...Object.fromEntries(shares) };
}

function tableBy<R extends Row>(rows: R[], keyOf: (row: R) => string, lineOf: (rows: R[]) => Table[string]): Table {
  const groups = [...groupBy(rows, keyOf)].sort(([a], [b]) => a.localeCompare(b));
  return Object.fromEntries(groups.map(([key, group]) => [key, lineOf(group)]));
}

/** The chance that a sentence worth taking gets a higher confidence than one with the other label. */
function areaAgainst(scored: Scored[], other: Label): number {
  const of = (name: Label) => scored.filter(({ label }) => label === name).map(({ confidence }) => confidence);
  const others = of(other);
  return +mean(of('take').map((own) => mean(others.map((value) => (Math.sign(own - value) + 1) / 2)))).toFixed(2);
}

/** Of each symbol's summaries, the one that the gate would pick. */
function picked(scored: Scored[]): Scored[] {
  const summaries = scored.filter(({ sentence }) => !sentence.field).sort((a, b) => b.confidence - a.confidence);
  return [...groupBy(summaries, ({ sample }) => sample.id).values()].flatMap((group) => group.slice(0, 1));
}

function passing(scored: Scored[], threshold: number): Record<string, number> {
  const passed = scored.filter(({ confidence }) => confidence >= threshold);
  return { 'passed %': percent(passed.length / scored.length), ...countsOf(passed) };
}

export function fitTables(scored: Scored[], minConfidence: number): Record<string, Table> {
  const [best, fields] = [picked(scored), scored.filter(({ sentence }) => sentence.field)];
  const byThreshold = (rows: Scored[]) =>
    Object.fromEntries(THRESHOLDS.map((at) => [at.toFixed(2), passing(rows, at)]));
  return {
    'Area under the ROC curve': tableBy(
      scored,
      ({ sentence }) => (sentence.field ? 'fields' : 'summaries'),
      (rows) => ({ 'against vague': areaAgainst(rows, 'vague'), 'against false': areaAgainst(rows, 'false') }),
    ),
    Calibration: tableBy(scored, ({ confidence }) => `from ${(Math.floor(5 * confidence) / 5).toFixed(1)}`, countsOf),
    'Best summaries, by threshold': byThreshold(best),
    'Fields, by threshold': byThreshold(fields),
    'Best summaries, by project': tableBy(
      best,
      ({ sample }) => sample.repo,
      (rows) => passing(rows, minConfidence),
    ),
  };
}

/** One greedy summary of the same symbols with no references, with all, and with those judged to help. */
function referenceTable(rows: Row[]): Table {
  const summaries = rows.filter(({ sentence }) => !sentence.field && !sentence.copied);
  const compared = [...groupBy(summaries, ({ sample }) => sample.id).values()].flatMap((group) => {
    const own = group.filter(({ sentence }) => sentence.origin === 'own');
    const none = own.find(({ sentence }) => sentence.shown.length === 0);
    const all = group.find(({ sentence }) => sentence.origin === 'all-references');
    return none && all ? [{ none, all, judged: own.find(({ sentence }) => sentence.shown.length > 0) ?? none }] : [];
  });
  const ways = ['none', 'all', 'judged'] as const;
  return Object.fromEntries(ways.map((way) => [way, countsOf(compared.map((symbol) => symbol[way]))]));
}

export function labelTables(rows: Row[]): Record<string, Table> {
  return {
    Labels: tableBy(rows, ({ sentence }) => (sentence.field ? 'own field' : sentence.origin), countsOf),
    References: referenceTable(rows),
  };
}
