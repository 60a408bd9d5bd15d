import { matchesAny, type Settings } from '../config/index.ts';
import {
  blobSizes,
  type CommitTree,
  type FileRevision,
  type FileVersion,
  fileHistory,
  type Repository,
} from '../git/index.ts';
import { rolesByPath } from '../languages/file-role.ts';
import { languageOf, MAX_FILE_LENGTH } from '../languages/index.ts';

/** How much old source is read: under ten seconds of parsing. */
const HISTORY_BYTES = 5_000_000;

/** One version of one file, and a commit in which it stands. */
export interface Source {
  path: string;
  blob: string;
  size: number;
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
  const add = (path: string, blob: string, size: number, live: boolean) => {
    const key = sourceKey({ path, blob });
    const commit = broughtBy.get(key) ?? horizon;
    if (!sources.has(key)) sources.set(key, { path, blob, size, commit, live, own: roles.get(path) === 'own' });
  };

  await tree.prefetch([...blobs.keys()].filter(wanted));
  for (const [path, { id, size }] of blobs) if (wanted(path) && size <= MAX_FILE_LENGTH) add(path, id, size, true);
  const edits = history.filter(({ before }) => before && wanted(before.path));
  for (const { path, blob, size } of await versionsWorthReading(repository, edits)) add(path, blob, size, false);
  return [...sources.values()];
}

/** The old versions that fit the budget, in order. Those that shrank most go first: that is where symbols were lost. */
async function versionsWorthReading(repository: Repository, edits: FileRevision[]) {
  if (edits.length === 0) return [];
  const ids = edits.flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat());
  const sizes = await blobSizes(repository, [...new Set(ids)]);
  const sizeOf = (version: FileVersion | null) => sizes.get(version?.blob ?? '') ?? 0;
  const loss = ({ before, after }: FileRevision) => Math.max(0, sizeOf(before) - sizeOf(after));
  const chosen = new Set<FileRevision>();
  let budget = HISTORY_BYTES;
  for (const edit of edits.toSorted((a, b) => loss(b) - loss(a))) {
    const size = sizeOf(edit.before);
    if (size === 0 || size > Math.min(budget, MAX_FILE_LENGTH)) continue;
    budget -= size;
    chosen.add(edit);
  }
  return edits.flatMap((edit) =>
    chosen.has(edit) && edit.before ? { ...edit.before, size: sizeOf(edit.before) } : [],
  );
}

export function sourceKey({ blob, path }: FileVersion): string {
  return `${blob} ${path}`;
}
