import { bleu } from '../../eval/bleu.ts';
import { meteor } from '../../eval/meteor.ts';
import { rougeL } from '../../eval/rouge.ts';
import { type Interval, intervalOf, mean } from '../../eval/statistics.ts';
import { groupBy, type Trial } from '../../review/index.ts';

const METRICS = { bleu, meteor, rougeL };
type Metric = keyof typeof METRICS;
const METRIC_NAMES: [Metric, string][] = [
  ['bleu', 'BLEU'],
  ['meteor', 'METEOR'],
  ['rougeL', 'ROUGE-L'],
];

const WRITERS = {
  docwren: { label: 'docwren', textOf: (trial: Trial) => trial.written },
  nearest: { label: 'Nearest comment', textOf: (trial: Trial) => trial.baselines.nearest },
  name: { label: 'Name as words', textOf: (trial: Trial) => trial.baselines.name },
};
type Writer = keyof typeof WRITERS;
type Scores = Record<Writer, Record<Metric, { mean: number; interval: Interval }>>;

export interface BacktestReport {
  version: 1;
  commit: string;
  /** How often `suggest` would have kept its text back, and why. */
  silent: { count: number; share: number; reasons: Record<string, number> };
  /** Over every row, and over those that it would have offered, if any. */
  scores: { all: Scores; offered: Scores | null };
  /** The surest first, each with the ROUGE-L of what was written. */
  rows: (Trial & { rougeL: number })[];
}

export function reportOf(commit: string, trials: Trial[]): BacktestReport {
  const offered = trials.filter(({ silent }) => !silent);
  const silent = trials.flatMap((trial) => trial.silent ?? []);
  const reasons = Object.fromEntries([...groupBy(silent, String)].map(([reason, { length }]) => [reason, length]));
  return {
    version: 1,
    commit,
    silent: { count: silent.length, share: silent.length / trials.length, reasons },
    scores: { all: scoresOf(trials), offered: offered.length > 0 ? scoresOf(offered) : null },
    rows: trials
      .map((trial) => ({ ...trial, rougeL: rougeL(trial.written, [trial.original]) }))
      .sort((a, b) => b.confidence - a.confidence),
  };
}

function scoresOf(trials: Trial[]): Scores {
  const byMetric = (textOf: (trial: Trial) => string) =>
    Object.entries(METRICS).map(([metric, score]) => {
      const values = trials.map((trial) => score(textOf(trial), [trial.original]));
      return [metric, { mean: mean(values), interval: intervalOf(values) }];
    });
  const byWriter = Object.entries(WRITERS).map(([writer, { textOf }]) => [
    writer,
    Object.fromEntries(byMetric(textOf)),
  ]);
  return Object.fromEntries(byWriter);
}

/** The scores as tables of text, each with its heading row first. */
export function scoreTables({ scores, rows, silent }: BacktestReport): string[][][] {
  const table = (title: string, byWriter: Scores) => [
    [title, ...METRIC_NAMES.map(([, name]) => name)],
    ...(Object.keys(WRITERS) as Writer[]).map((writer) => [
      WRITERS[writer].label,
      ...METRIC_NAMES.map(([metric]) => {
        const { mean, interval } = byWriter[writer][metric];
        return `${mean.toFixed(1)} (${interval.map((bound) => bound.toFixed(0)).join('–')})`;
      }),
    ]),
  ];
  const offered =
    scores.offered && silent.count > 0 ? [table(`The ${rows.length - silent.count} offered`, scores.offered)] : [];
  return [...offered, table(`All ${rows.length}`, scores.all)];
}

export function silenceOf({ silent: { count, share, reasons }, rows }: BacktestReport): string {
  const why = Object.entries(reasons).map(([reason, times]) => `${times} ${reason}`);
  const detail = why.length > 0 ? `: ${why.join(', ')}` : '';
  return `docwren would have stayed silent on ${count} of ${rows.length} (${Math.round(100 * share)}%)${detail}.`;
}

export const ABOUT_SCORES =
  "Scores run from 0 to 100, with 95% intervals. They count words shared with the author's, not whether a text is true.";
