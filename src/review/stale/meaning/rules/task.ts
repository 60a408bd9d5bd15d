export const COMMENT_PARTS = ['description', 'parameter', 'result', 'exception', 'remark'] as const;

/** One sentence of a comment, and the code that it speaks of. */
export interface JudgeTask {
  language: string;
  /** Both without comments. `oldCode` is null where there is no change to judge. */
  oldCode: string | null;
  code: string;
  sentence: string;
  /** Where in a doc comment the sentence stands; `remark` for a comment on a statement, a field or a constant. */
  part: (typeof COMMENT_PARTS)[number];
  /** The parameter whose entry holds it. */
  parameter: string | null;
}

/** Why a sentence is taken to be false. */
export interface Contradiction {
  /** From 0 to 1. */
  confidence: number;
  /** The false words, as offsets into the sentence. */
  start: number;
  end: number;
  /** The line of `code` that says otherwise, from 0, and what it says there. */
  line: number;
  instead: string;
  /** Words to put in place of the false ones, where those are sure. */
  replacement: string | null;
}
