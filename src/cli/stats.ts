import { askService } from '../app/whereabouts.ts';
import { type Acceptance, acceptanceOf, FATES, openDatabase, SIGNALS } from '../store/index.ts';
import { findDatabase } from './local/find-database.ts';
import { printJson, printLines } from './terminal/output.ts';

const HEADINGS = ['', 'accepted', ...FATES, 'thumbs up', 'thumbs down', 'resolved'];

export async function run({ days, format }: { days?: number; format: 'text' | 'json' }): Promise<void> {
  const acceptance = await read(days);
  if (format === 'json') printJson({ version: 1, ...acceptance });
  else if (FATES.some((fate) => acceptance.all[fate] > 0)) printLines(table(acceptance));
  else printLines([`No pull request with a suggestion was merged ${days ? 'in that time' : 'yet'}.`]);
}

async function read(days: number | undefined): Promise<Acceptance> {
  const { url, home, isInUse } = await findDatabase();
  if (isInUse) {
    const { missing, stale, all } = await askService<Acceptance>(home, `/stats?days=${days ?? ''}`);
    return { missing, stale, all };
  }
  const database = await openDatabase({ url, home });
  return acceptanceOf(database, days).finally(() => database.close());
}

function table(acceptance: Acceptance): string[] {
  const rows = Object.entries(acceptance).map(([kind, tally]) => [
    kind,
    tally.acceptance === null ? '-' : `${Math.round(100 * tally.acceptance)}%`,
    ...[...FATES, ...SIGNALS].map((name) => String(tally[name])),
  ]);
  return [HEADINGS, ...rows].map(([kind = '', ...cells]) =>
    [kind.padEnd(7), ...cells.map((cell, at) => cell.padStart(Math.max(5, HEADINGS[at + 1]?.length ?? 0)))].join('  '),
  );
}
