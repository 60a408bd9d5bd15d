import { type Stats, statsOf } from '../app/stats.ts';
import { askService } from '../app/whereabouts.ts';
import { FATES, openDatabase, SIGNALS, type Threshold } from '../store/index.ts';
import { findDatabase } from './local/find-database.ts';
import { printJson, printLines } from './terminal/output.ts';

const HEADINGS = ['', 'accepted', ...FATES, 'thumbs up', 'thumbs down', 'resolved'];

export async function run({ days, format }: { days?: number; format: 'text' | 'json' }): Promise<void> {
  const stats = await read(days);
  if (format === 'json') return printJson(stats);
  if (FATES.some((fate) => stats.all[fate] > 0)) printLines(table(stats));
  else printLines([`No pull request with a suggestion was merged ${days ? 'in that time' : 'yet'}.`]);
  if (stats.thresholds.length > 0) {
    printLines([
      '',
      'Learned thresholds, where the settings give no minConfidence:',
      ...stats.thresholds.map(thresholdLine),
    ]);
  }
}

async function read(days: number | undefined): Promise<Stats> {
  const { url, home, isInUse } = await findDatabase();
  if (isInUse) return askService(home, `/stats?days=${days ?? ''}`);
  const database = await openDatabase({ url, home });
  return statsOf(database, days).finally(() => database.close());
}

function table({ missing, stale, all }: Stats): string[] {
  const rows = Object.entries({ missing, stale, all }).map(([kind, tally]) => [
    kind,
    tally.acceptance === null ? '-' : `${Math.round(100 * tally.acceptance)}%`,
    ...[...FATES, ...SIGNALS].map((name) => String(tally[name])),
  ]);
  return [HEADINGS, ...rows].map(([kind = '', ...cells]) =>
    [kind.padEnd(7), ...cells.map((cell, at) => cell.padStart(Math.max(5, HEADINGS[at + 1]?.length ?? 0)))].join('  '),
  );
}

function thresholdLine({ repositoryId, shift, suggestions }: Threshold): string {
  const place = shift === 0 ? 'at' : `${Math.abs(shift).toFixed(2)} ${shift > 0 ? 'above' : 'below'}`;
  return `  repository ${repositoryId}: ${place} the default, from ${suggestions} suggestions`;
}
