import { posix } from 'node:path';
import type { FilePair } from '../../change/read-files.ts';
import type { Target } from '../../change/target.ts';
import { parseData } from '../data.ts';
import { textOf } from '../files/index.ts';
import type { FileSummary } from '../report.ts';
import type { Break } from './break.ts';
import { lostPlatforms, namesPlatforms } from './platforms.ts';
import { isElsewhere } from './symbols.ts';

/** The keys of a `package.json` that each name the file for one kind of importer. */
const MAIN_FILE = /^(?:main|module|browser|react-native|types|typings|unpkg|jsdelivr)$/;
const ENTRY_POINTS =
  /^(?:exports|bin|features|project\.(?:scripts|gui-scripts|entry-points)|tool\.poetry\.(?:scripts|plugins))(?:[.[]|$)/;
/** The keys that name what a dbt package or a GitHub action lets its users set or read. */
const OPTIONS: [file: RegExp, key: RegExp][] = [
  [/^dbt_project\.yml$/, /^vars(?:\.[^.[]+){0,2}$/],
  [/^action\.ya?ml$/, /^(?:inputs|outputs)(?:\.[^.[]+)?$/],
];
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

/** A language or a runtime that a package no longer runs on. */
export async function platformBreaks({ path, previousPath, group }: FileSummary, target: Target): Promise<Break[]> {
  if (group === 'tests' || group === 'generated' || !namesPlatforms(path)) return [];
  const [old, now] = await Promise.all([textOf(target.base, previousPath ?? path), textOf(target.head, path)]);
  return lostPlatforms(path, old ?? '', now ?? '').map(({ name, reason }) => possibleBreak(path, name, reason));
}

/** What a file that is no code takes away: a package's entry points, features and options, or the columns of a dbt seed. */
export async function fileBreaks(
  { path, previousPath, change, group, notes }: FileSummary,
  target: Target,
): Promise<Break[]> {
  const lost = (name: string, reason: string) => possibleBreak(path, name, reason);
  const versions = () => Promise.all([textOf(target.base, previousPath ?? path), textOf(target.head, path)]);
  const removed = notes.filter((note) => note.kind === 'setting' && note.change === 'removed').map(({ name }) => name);
  const option = OPTIONS.find(([file]) => file.test(posix.basename(path)))?.[1];
  if (option) return removed.filter((name) => option.test(name)).map((name) => lost(name, 'no longer declared'));
  if (group === 'dependencies') {
    const entryPoints = removed.filter((name) => MAIN_FILE.test(name) || ENTRY_POINTS.test(name));
    const extras = posix.basename(path) === 'pyproject.toml' ? lostExtras(...(await versions())) : [];
    return [...entryPoints, ...extras].map((name) => lost(name, 'no longer offered by the package'));
  }
  if (group === 'tests' || !DBT_SEED.test(path) || change === 'added' || change === 'removed') return [];
  const columnsOf = (text: string | null) =>
    text
      ?.split('\n', 1)[0]
      ?.toLowerCase()
      .split(',')
      .map((name) => name.replaceAll('"', '').trim());
  const [old, now] = (await versions()).map(columnsOf);
  const gone = old?.filter((name) => name && now && !now.includes(name)) ?? [];
  return gone.map((name) => lost(`${posix.parse(path).name}.${name}`, 'no longer a column of the seed'));
}

interface PythonProject {
  project?: { 'optional-dependencies'?: object; dynamic?: unknown };
  tool?: { poetry?: { extras?: object } };
}

/** A Python package's extras are its features. They are lists of dependencies, so no note on a setting tells of them. */
function lostExtras(before: string | null, after: string | null): string[] {
  const [old, now] = [before, after].map((text) =>
    text ? (parseData('pyproject.toml', text) as PythonProject) : undefined,
  );
  // Dynamic ones are listed in another file.
  if (!old || !now || String(now.project?.dynamic).includes('optional-dependencies')) return [];
  const extrasOf = ({ project, tool }: PythonProject) =>
    Object.keys({ ...project?.['optional-dependencies'], ...tool?.poetry?.extras });
  const plain = (name: string) => name.toLowerCase().replace(/[_.]/g, '-');
  const kept = new Set(extrasOf(now).map(plain));
  return extrasOf(old).flatMap((name) => (kept.has(plain(name)) ? [] : `extras.${name}`));
}
