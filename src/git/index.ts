export {
  blobSizes,
  changedFiles,
  type FileChange,
  type FileRevision,
  type FileVersion,
  fileHistory,
} from './changes.ts';
export { Repository } from './repository.ts';
export { GitError } from './run-git.ts';
export { type Attributes, CommitTree, decode, Tree, WorkingTree } from './tree.ts';
