import type { Trial, Verdict } from './trial.ts';
import type { Documented, Judge, Project } from './types.ts';
import type { Objections } from './verdict.ts';

const MIN_RECOGNISED = 0.99;
const MIN_FROM_MODEL = 30;

export interface Row {
  project: string;
  cells: Record<string, string | number>;
  /** Each way in which the project is below the floor. */
  failures: string[];
}

export interface PlacementResult {
  recognition: { agreed: number; missed: Documented[]; unparsed: Documented[] };
  rewritten: Verdict;
  filled: Awaited<ReturnType<Trial['fillGaps']>>;
  sabotage: Objections;
}

export function placementRow(judge: Judge, project: Project, result: PlacementResult): Row {
  const { recognition, rewritten, filled, sabotage } = result;
  const hidden = judge.hasMacros ? recognition.unparsed.length : 0;
  const documented = recognition.agreed + recognition.missed.length + recognition.unparsed.length;
  const share = recognition.agreed / (documented - hidden);
  const minWritten = project.minSymbols ?? ('path' in project.source ? 1 : judge.language === 'sql' ? 100 : 500);
  const caught = sabotage.changed.length > 0 && sabotage.errors.length > 0;
  return {
    project: project.name,
    cells: {
      Language: judge.language,
      Rewritten: rewritten.written,
      'Gaps filled': filled.written,
      ...objectionCells([rewritten, filled]),
      Recognised: `${percent(share)} of ${documented - hidden}${hidden ? `; ${percent(hidden / documented)} hidden` : ''}`,
      'Second write': filled.secondWrite.length,
      'Style learned':
        filled.learnedStyle === project.style ? project.style : `${filled.learnedStyle}, not ${project.style}`,
      'Bad edit': caught ? 'caught' : 'missed',
    },
    failures: [
      ...objections(rewritten),
      ...objections(filled),
      ...(rewritten.written >= minWritten ? [] : [`fewer than ${minWritten} comments were written`]),
      ...(share >= MIN_RECOGNISED ? [] : [`only ${percent(share)} of documented symbols were recognised`]),
      ...sample('a second write changed', filled.secondWrite),
      ...(caught ? [] : ['the judge let a bad edit pass']),
    ],
  };
}

export function modelRow(judge: Judge, project: Project, verdict: Verdict): Row {
  const minWritten = 'path' in project.source ? 1 : MIN_FROM_MODEL;
  return {
    project: project.name,
    cells: { Language: judge.language, Written: verdict.written, ...objectionCells([verdict]) },
    failures: [
      ...objections(verdict),
      ...(verdict.written >= minWritten ? [] : [`fewer than ${minWritten} comments were written`]),
    ],
  };
}

/** As a Markdown table. */
export function table(rows: Row[]): string {
  const columns = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))];
  return [
    ['Project', ...columns],
    ['---', ...columns.map(() => '---')],
    ...rows.map(({ project, cells }) => [project, ...columns.map((column) => cells[column] ?? 'not run')]),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function objectionCells(verdicts: Verdict[]): Row['cells'] {
  const total = (kind: 'changed' | 'errors' | 'detached') => verdicts.flatMap((verdict) => verdict[kind]).length;
  return { 'Code changed': total('changed'), 'New errors': total('errors'), Detached: total('detached') };
}

function objections({ changed, errors, detached }: Verdict): string[] {
  return [...sample('code changed in', changed), ...sample('new error', errors), ...sample('detached', detached)];
}

function sample(label: string, items: string[]): string[] {
  const shown = items.slice(0, 3).map((item) => `${label} ${item}`);
  return items.length > shown.length ? [...shown, `and ${items.length - shown.length} more`] : shown;
}

function percent(share: number): string {
  return `${(Math.floor(share * 1000) / 10).toFixed(1)}%`;
}
