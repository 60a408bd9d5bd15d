import { posix } from 'node:path';
import { type Counted, groupBy, type Skipped } from '../../review/index.ts';

export const STATES = ['documented', 'stale', 'missing'] as const;

export interface Tally extends Record<Counted['state'], number> {
  /** The documented ones' share of all three, rounded down to a tenth. Null when there are none at all. */
  percent: number | null;
}

export interface CoverageReport {
  version: 1;
  total: Tally;
  languages: ({ language: string } & Tally)[];
  /** Each counts the files that stand directly in it. */
  folders: ({ folder: string } & Tally)[];
  /** Those that are stale or missing. */
  symbols: Counted[];
  skipped: Skipped[];
}

export function reportOf({ counted, skipped }: { counted: Counted[]; skipped: Skipped[] }): CoverageReport {
  const by = (keyOf: (one: Counted) => string) => [...groupBy(counted, keyOf)].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    version: 1,
    total: tallyOf(counted),
    languages: by(({ language }) => language).map(([language, some]) => ({ language, ...tallyOf(some) })),
    folders: by(folderOf).map(([folder, some]) => ({ folder, ...tallyOf(some) })),
    symbols: counted.filter(({ state }) => state !== 'documented'),
    skipped,
  };
}

export function folderOf({ path }: Counted): string {
  return posix.dirname(path);
}

function tallyOf(counted: Counted[]): Tally {
  const [documented = 0, stale = 0, missing = 0] = STATES.map(
    (state) => counted.filter((one) => one.state === state).length,
  );
  const percent = counted.length > 0 ? Math.floor((1000 * documented) / counted.length) / 10 : null;
  return { documented, stale, missing, percent };
}

export const HEADINGS = ['Documented', 'Stale', 'Missing', 'Coverage'];

export function cellsOf(tally: Tally): string[] {
  return [...STATES.map((state) => String(tally[state])), `${tally.percent?.toFixed(1)}%`];
}

/** The two tables, each with its heading row first. `name` makes a folder or a language fit for the output. */
export function tablesOf({ folders, languages }: CoverageReport, name: (text: string) => string): string[][][] {
  if (folders.length === 0) return [];
  return [
    [['Folder', ...HEADINGS], ...folders.map((row) => [name(row.folder), ...cellsOf(row)])],
    [['Language', ...HEADINGS], ...languages.map((row) => [name(row.language), ...cellsOf(row)])],
  ];
}

export function headlineOf({ documented, stale, missing, percent }: Tally): string {
  if (percent === null) return 'No symbol here calls for a doc comment.';
  const all = documented + stale + missing;
  return `${percent.toFixed(1)}% documented: ${documented} of ${all}, with ${stale} stale and ${missing} missing.`;
}
