import type { Edit, LineRange, SymbolKind, UnparsedFile } from '../languages/symbol.ts';

export interface Suggestion {
  /** Stays the same while the path, symbol and reason do, wherever the lines move. */
  id: string;
  path: string;
  symbol: string;
  /** The symbol, with its signature where it is overloaded. */
  key: string;
  language: string;
  range: LineRange;
  reason: 'missing' | 'stale';
  detail?: string;
  summary: string;
  confidence: number;
  edit: Edit | null;
  reference: { path: string; symbol: string; commit: string; line: number } | null;
}

export type SkipReason =
  | UnparsedFile['skipped']
  | 'excluded'
  | 'generated'
  | 'vendored'
  | 'minified'
  | 'test'
  | 'migration'
  | 'not-english'
  | 'ignored'
  | 'published'
  | 'overload'
  | 'inherited'
  | 'no-place'
  | 'implied'
  | 'commented'
  | 'old'
  | 'private'
  | 'trivial'
  | 'not-customary'
  | 'already-said'
  | 'too-many'
  | 'over-limit'
  | 'unsure'
  | 'repeats-name'
  | 'foreign-name'
  | 'no-text'
  | 'unproven';

export interface Skipped {
  path: string;
  /** Null when the whole file was skipped. */
  symbol: string | null;
  reason: SkipReason;
  detail?: string;
}

export interface SuggestReport {
  version: 1;
  /** Best first. */
  suggestions: Suggestion[];
  skipped: Skipped[];
}

export interface SymbolSummary {
  path: string;
  symbol: string;
  kind: SymbolKind;
  language: string;
  /** `present` when paths were asked for, and so there is no change to speak of. */
  change: 'added' | 'changed' | 'removed' | 'renamed' | 'moved' | 'present';
  /** In the old file for a removed symbol. */
  range: LineRange;
  signature: string;
  /** Where it was, when it was changed, renamed or moved. */
  previous: { path: string; symbol: string; signature: string } | null;
  summary: string | null;
  /** Whether `summary` is the author's own comment or the model's. */
  source: 'comment' | 'model' | null;
  /** What the SQL in its string literals does. */
  sql: string[];
}

export interface SummaryReport {
  version: 1;
  symbols: SymbolSummary[];
  schema: { path: string; line: number; text: string }[];
  skipped: Skipped[];
}
