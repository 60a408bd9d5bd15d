import { bracedBlocks } from '../engine/recovery/blocks.ts';
import { byPunctuation } from '../engine/recovery/members.ts';
import { type Mend, masksFor } from '../engine/recovery/mends.ts';
import { DOUBLE_QUOTED, lexer, SINGLE_QUOTED, SLASH_COMMENT } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';

const MENDS: Mend[] = [
  [/\blayout at [^{]{1,200}?(?=\s*\{|\s+is\b)/, 'code'],
  [/\b(transient) +\w/, 'code'],
];

export const recovery: Recovery = {
  lex: lexer(SLASH_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED),
  blocks: bracedBlocks,
  members: byPunctuation,
  mends: (code) => masksFor(code, MENDS),
};
