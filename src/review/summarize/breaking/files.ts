import { posix } from 'node:path';
import type { FilePair } from '../../change/read-files.ts';
import type { Target } from '../../change/target.ts';
import { textOf } from '../files/index.ts';
import type { FileSummary } from '../report.ts';
import type { Break } from './break.ts';
import { isElsewhere } from './symbols.ts';

const ENTRY_POINT = /^(?:main$|(?:exports|bin|features|project\.scripts|tool\.poetry\.scripts)(?:[.[]|$))/;
const DBT_SEED = /(?:^|\/)seeds\/.*\.csv$/i;

/** An expression that a module exports, which no symbol stands for. */
const UNNAMED_EXPORT = /^(?:export default |module\.exports ?= ?)(?!(?:async |abstract )?(?:function|class) \w)/m;

/** A module that is imported by its path breaks its importers when it moves or goes, though no symbol of it changes. */
export function moduleBreak({ before, after }: FilePair): Break | null {
  if (before && !after && UNNAMED_EXPORT.test(before.text)) {
    return { ...possibleBreak(before.path, before.path, 'removed, with its default export'), isRemoved: true };
  }
  const isOffered = before?.parsed.symbols.some(
    ({ visibility, traits }) => visibility !== 'private' && !traits.includes('test'),
  );
  if (!before || !after || !isOffered || !isElsewhere(before, after)) return null;
  return possibleBreak(after.path, after.path, `moved from \`${before.path}\``);
}

function possibleBreak(path: string, name: string, reason: string): Break {
  return { path, line: 1, name, reason, isRemoved: false, isCertain: false, differences: [], use: null };
}

/** What a file that is no code takes away: a package's entry points and features, or the columns of a dbt seed. */
export async function fileBreaks(
  { path, previousPath, change, group, notes }: FileSummary,
  target: Target,
): Promise<Break[]> {
  const lost = (name: string, reason: string) => possibleBreak(path, name, reason);
  if (group === 'dependencies') {
    const removed = notes.filter(
      (note) => note.kind === 'setting' && note.change === 'removed' && ENTRY_POINT.test(note.name),
    );
    return removed.map(({ name }) => lost(name, 'no longer offered by the package'));
  }
  if (group === 'tests' || !DBT_SEED.test(path) || change === 'added' || change === 'removed') return [];
  const columnsOf = (text: string | null) =>
    text
      ?.split('\n', 1)[0]
      ?.toLowerCase()
      .split(',')
      .map((name) => name.replaceAll('"', '').trim());
  const [old, now] = (await Promise.all([textOf(target.base, previousPath ?? path), textOf(target.head, path)])).map(
    columnsOf,
  );
  const gone = old?.filter((name) => name && now && !now.includes(name)) ?? [];
  return gone.map((name) => lost(`${posix.parse(path).name}.${name}`, 'no longer a column of the seed'));
}
