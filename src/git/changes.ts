import { fetchObjects, unfetchedObjects } from './objects.ts';
import type { Repository } from './repository.ts';
import { fields } from './run-git.ts';
import { isRegularFile } from './stored-tree.ts';

export interface FileVersion {
  path: string;
  blob: string;
}

/** A side is null where there is no regular file. The paths differ for a rename. */
export interface FileChange {
  oldPath: string | null;
  path: string | null;
}

/** What one commit did to one file. */
export interface FileRevision {
  commit: string;
  parent: string | null;
  before: FileVersion | null;
  after: FileVersion | null;
}

const RAW = ['--raw', '-z', '--no-abbrev', '--no-ext-diff', '--no-textconv', '--no-relative', '--ignore-submodules'];

/** The files that differ between two commits, or between a commit and the working tree when `head` is null. */
export async function changedFiles(repository: Repository, base: string, head: string | null): Promise<FileChange[]> {
  if (head) return diff(repository, [base, head]);
  const changes = await diff(repository, [base]);
  const untracked = fields(await repository.git(['ls-files', '-z', '--others', '--exclude-standard']));
  return [...changes, ...untracked.map((path) => ({ oldPath: null, path }))];
}

/** The files that differ between a commit and what is staged. */
export function stagedFiles(repository: Repository, base: string): Promise<FileChange[]> {
  return diff(repository, ['--cached', base]);
}

async function diff(repository: Repository, sides: string[]): Promise<FileChange[]> {
  const output = await repository.git(['diff', ...RAW, '--find-renames', ...sides, '--']);
  return parseRaw(output).map(({ before, after }) => ({ oldPath: before?.path ?? null, path: after?.path ?? null }));
}

/** What the last `commits` commits on a revision's first-parent line did, newest first. */
export async function fileHistory(repository: Repository, commit: string, commits: number): Promise<FileRevision[]> {
  await fetchTrees(repository, commit, commits + 1);
  const walk = ['--first-parent', '-m', '--root', '--no-show-signature', '--no-color', `--max-count=${commits}`];
  return parseRaw(await repository.git(['log', ...RAW, '--no-renames', ...walk, '--format=%H %P', commit, '--']));
}

/** A clone made with `--filter=tree:0` would fetch each commit's tree alone. */
async function fetchTrees(repository: Repository, commit: string, commits: number): Promise<void> {
  if ((await repository.layout()).promisors.length === 0) return;
  const walk = ['--first-parent', '--no-show-signature', `--max-count=${commits}`];
  const trees = (await repository.git(['log', ...walk, '--format=%T', commit, '--'])).trim().split('\n');
  await fetchObjects(repository, await unfetchedObjects(repository, trees));
}

function parseRaw(output: string): FileRevision[] {
  const revisions: FileRevision[] = [];
  const parts = fields(output);
  let commit = '';
  let parent: string | null = null;
  for (let at = 0; at < parts.length; ) {
    const words = (parts[at++] ?? '').trim().split(' ');
    const [oldMode = '', mode = '', oldBlob = '', blob = '', status = ''] = words;
    if (!oldMode.startsWith(':')) {
      [commit = '', parent = null] = words;
      continue;
    }
    const oldPath = parts[at++] ?? '';
    const path = status.startsWith('R') ? (parts[at++] ?? '') : oldPath;
    const before = isRegularFile(oldMode.slice(1)) ? { path: oldPath, blob: oldBlob } : null;
    const after = isRegularFile(mode) ? { path, blob } : null;
    if (before || after) revisions.push({ commit, parent, before, after });
  }
  return revisions;
}
