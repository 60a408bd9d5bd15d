import { matchesAny, type Settings } from '../config/index.ts';
import { blobSizes, type CommitTree, fileHistory, type Repository } from '../git/index.ts';
import { rolesByPath } from '../languages/file-role.ts';
import { languageOf, MAX_FILE_LENGTH } from '../languages/index.ts';

/** How much old source is read, newest first: about ten seconds of parsing. */
const HISTORY_BYTES = 12_000_000;

/** One version of one file, and a commit in which it stands. */
export interface Source {
  path: string;
  blob: string;
  commit: string;
  /** Whether it is in the tree asked about, and not only in its history. */
  live: boolean;
  /** Whether `.gitattributes` vouches for it, whatever its header says. */
  own: boolean;
}

/** The files to learn from as of one commit: those in it, then their earlier versions, newest first. */
export async function sourcesAsOf(repository: Repository, tree: CommitTree, settings: Settings): Promise<Source[]> {
  const [blobs, history] = await Promise.all([tree.blobs(), fileHistory(repository, tree.commit, settings.history)]);
  const paths = new Set([...blobs.keys(), ...history.flatMap(({ before }) => before?.path ?? [])]);
  const roles = await rolesByPath(
    tree,
    [...paths].filter((path) => languageOf(path) && !matchesAny(path, settings.exclude)),
  );
  const wanted = (path: string) => roles.get(path) === null || roles.get(path) === 'own';

  // The oldest commit that brought a version wins; one older than the history read is dated by where that ends.
  const broughtBy = new Map(history.flatMap(({ after, commit }) => (after ? [[sourceKey(after), commit]] : [])));
  const horizon = history.at(-1)?.parent ?? tree.commit;
  const sources = new Map<string, Source>();
  const add = (path: string, blob: string, live: boolean) => {
    const key = sourceKey({ path, blob });
    const commit = broughtBy.get(key) ?? horizon;
    if (!sources.has(key)) sources.set(key, { path, blob, commit, live, own: roles.get(path) === 'own' });
  };

  for (const [path, { id, size }] of blobs) if (wanted(path) && size <= MAX_FILE_LENGTH) add(path, id, true);
  const earlier = history.flatMap(({ before }) => (before && wanted(before.path) ? [before] : []));
  const sizes = await blobSizes(
    repository,
    earlier.map(({ blob }) => blob),
  );
  let budget = HISTORY_BYTES;
  for (const { path, blob } of earlier) {
    const size = sizes.get(blob);
    if (size === undefined || size > Math.min(budget, MAX_FILE_LENGTH)) continue;
    budget -= size;
    add(path, blob, false);
  }
  return [...sources.values()];
}

export function sourceKey({ blob, path }: { blob: string; path: string }): string {
  return `${blob} ${path}`;
}
