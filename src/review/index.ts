export type { SnapshotStore, Workspace } from '../memory/index.ts';
export { applyEdits, linesOf, unifiedPatch } from './edits.ts';
export { groupBy } from './group-by.ts';
export { suggestionId } from './identity.ts';
export type * from './report.ts';
export { loadSettings } from './settings.ts';
export { type SuggestOptions, suggest } from './suggest.ts';
export { summarize } from './summarize.ts';
export { changeBetween, narrowed, type Target, wholeTree } from './target.ts';
