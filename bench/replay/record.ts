import type { SkipReason, Suggestion } from '../../src/review/index.ts';

/** `pushed` is the commit as it was made; `stripped` lacks the comments of its new symbols. */
export type Variant = 'pushed' | 'stripped';

/** What the model wrote for a symbol, whether or not it went out. */
export interface Written {
  summary: string;
  confidence: number;
  evidence?: Record<string, number>;
  /** The comment that it drew on. */
  reference?: { name: string | null; summary: string };
}

/** One new symbol without a comment, or one suggestion. */
export interface Row {
  /** Differs when the text does, so that a label never outlives what it judged. */
  id: string;
  variant: Variant;
  reason: Suggestion['reason'];
  path: string;
  symbol: string;
  /** Whether it is one of the new public symbols that ought to get a suggestion. */
  isNewPublic: boolean;
  /** `unposted` was suggested, but found no place in a review. */
  fate: 'posted' | 'unposted' | SkipReason;
  /** Why it was declined, or what is stale. */
  detail?: string;
  code: string;
  /** The suggested edit. */
  patch?: string;
  /** The change that made a comment stale. */
  cause?: string;
  written?: Written;
  /** The comment that was stripped. */
  author?: { text: string; summary: string };
}

export interface Fault {
  kind: 'crash' | 'broken' | 'unappliable' | 'repeated';
  detail: string;
}

/** What replaying one commit gave. */
export interface Replayed {
  version: 1;
  repo: string;
  commit: string;
  rows: Row[];
  faults: Fault[];
}
