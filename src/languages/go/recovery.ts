import { bracedBlocks } from '../engine/recovery/blocks.ts';
import { byIndentation } from '../engine/recovery/members.ts';
import { type Mend, masksFor } from '../engine/recovery/mends.ts';
import { DOUBLE_QUOTED, lexer, SINGLE_QUOTED, SLASH_COMMENT } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';

const MENDS: Mend[] = [
  // `new(expression)`, and a function of one's own that is named so.
  [/\b(new|make)\((?![[*]|map\[|chan\b|<-|func\b|struct\b|interface\b)/, 'name'],
  // A method's type parameters.
  [/^func \([^()\n]*\) \w+(\[[^\n]*?\])\(/m, 'code'],
];

export const recovery: Recovery = {
  lex: lexer(SLASH_COMMENT, '`[^`]*`?', DOUBLE_QUOTED, SINGLE_QUOTED),
  blocks: bracedBlocks,
  members: byIndentation,
  mends: (code) => masksFor(code, MENDS),
};
