// The repository's own comments and conventions, derived from git.
export type { Entry } from './entries.ts';
export { Glossary } from './glossary.ts';
export { type ExtraMemory, Memory, type Workspace } from './memory.ts';
export { contentOf } from './mine.ts';
export type { Hierarchy } from './outline.ts';
export { Recall, type Remembered, type Subject } from './recall.ts';
export type { SnapshotStore } from './snapshot.ts';
export { embedMissing } from './vectors.ts';
