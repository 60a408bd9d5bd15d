import { CommitTree, changedFiles, type FileChange, type Repository, type Tree, WorkingTree } from '../../git/index.ts';

/** What a run looks at. */
export interface Target {
  /** The files as they are now. */
  head: Tree;
  /** The merge base, or HEAD with paths: where the memory ends, and what counts as already released. */
  base: CommitTree;
  files: FileChange[];
  /** False when every symbol of the files is looked at, changed or not. */
  isChange: boolean;
}

/** The change that `head` makes to `base`. With no `head`, the working tree's. */
export async function changeBetween(repository: Repository, base: string, head: string | null): Promise<Target> {
  const mergeBase = await repository.mergeBase(base, head ?? (await repository.head()));
  return {
    head: head ? new CommitTree(repository, head) : new WorkingTree(repository),
    base: new CommitTree(repository, mergeBase),
    files: await changedFiles(repository, mergeBase, head),
    isChange: true,
  };
}

/** Every file of the working tree. */
export async function wholeTree(repository: Repository): Promise<Target> {
  const base = new CommitTree(repository, await repository.head());
  const head = new WorkingTree(repository);
  const released = await base.blobs();
  const files = (await head.paths()).map((path) => ({ path, oldPath: released.has(path) ? path : null }));
  return { head, base, files, isChange: false };
}

/** Keeps the files at or under the paths, which are relative to the root; the empty path is the root. */
export function narrowed(target: Target, paths: string[]): Target {
  const isInside = (file: string) => paths.some((path) => path === '' || file === path || file.startsWith(`${path}/`));
  return { ...target, files: target.files.filter(({ path, oldPath }) => isInside(path ?? oldPath ?? '')) };
}
