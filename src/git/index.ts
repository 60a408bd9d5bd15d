// All that docwren asks of git: a repository, the versions of its files, and what changed between them.
export type { Attributes } from './attributes.ts';
export {
  changedFiles,
  type FileChange,
  type FileRevision,
  type FileVersion,
  fileHistory,
  stagedFiles,
} from './changes.ts';
export { lineCounts } from './line-counts.ts';
export { blobSizes } from './objects.ts';
export { Repository } from './repository.ts';
export { GitError } from './run-git.ts';
export { CommitTree, StagedTree } from './stored-tree.ts';
export { decode, Tree } from './tree.ts';
export { WorkingTree } from './working-tree.ts';
