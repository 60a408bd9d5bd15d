// The pipeline, which knows no host: change, select, write, verify and edit, with stale/ and summarize/ beside them.
export type { SnapshotStore, Workspace } from '../memory/index.ts';
export { backtest, type Trial } from './backtest.ts';
export { changeBetween, narrowed, type Target, wholeTree } from './change/target.ts';
export { type Counted, coverage } from './coverage.ts';
export { applyEdits, linesOf, unifiedPatch } from './edit/edits.ts';
export { groupBy } from './group-by.ts';
export { identityKey, suggestionId } from './identity.ts';
export type { Offer } from './offer.ts';
export * from './report.ts';
export { loadSettings } from './settings.ts';
export { check } from './stale/index.ts';
export { type SuggestOptions, suggest } from './suggest.ts';
export { type Facts, gatherFacts, summarize, withProse } from './summarize/index.ts';
export { type Anchor, type Line, type Part, pageOf, type Section } from './summarize/page/index.ts';
