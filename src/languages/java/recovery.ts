import { bracedBlocks } from '../engine/recovery/blocks.ts';
import { byPunctuation } from '../engine/recovery/members.ts';
import { type Mend, masksFor } from '../engine/recovery/mends.ts';
import { DOUBLE_QUOTED, lexer, SINGLE_QUOTED, SLASH_COMMENT, TRIPLE_QUOTED } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';

const MENDS: Mend[] = [[/\bvalue(?= (?:class|record) )/, { text: 'final' }]];

export const recovery: Recovery = {
  lex: lexer(SLASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED),
  blocks: bracedBlocks,
  members: byPunctuation,
  mends: (code) => masksFor(code, MENDS),
};
