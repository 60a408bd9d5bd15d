import { bracedBlocks } from '../engine/recovery/blocks.ts';
import { byPunctuation } from '../engine/recovery/members.ts';
import { DOUBLE_QUOTED, lexer, SINGLE_QUOTED, SLASH_COMMENT } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';
import { mendMacros } from './macro-mends.ts';
import { mendNewerSyntax } from './syntax-mends.ts';

export const recovery: Recovery = {
  lex: lexer(
    SLASH_COMMENT,
    String.raw`(?:u8|[uUL])?R"(?<label>[^(\s"]{0,16})\([^]*?(?:\)\k<label>"|$)|\d[\w.']*`,
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
  ),
  blocks: bracedBlocks,
  members: byPunctuation,
  mends: (code, words) => [...mendMacros(words), ...mendNewerSyntax(code, words)],
};
