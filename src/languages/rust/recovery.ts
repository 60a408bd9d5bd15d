import { bracedBlocks } from '../engine/recovery/blocks.ts';
import { byPunctuation } from '../engine/recovery/members.ts';
import { type Mend, masksFor } from '../engine/recovery/mends.ts';
import { lexer, SLASH_COMMENT } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';

const MENDS: Mend[] = [
  // A macro that is named as a primitive type is.
  [/\b(?:str|bool|char|[iuf](?:8|16|32|64|128|size))(?=!\s*[[({])/, 'name'],
  [/(?:~const|\[const\]|(?<=[:+] |\bimpl |\bimpl<[^{\n]{0,200}> )const|(?<=[:+] |impl )async)(?= [A-Z])/, 'code'],
  [/\b(?:const|auto|gen)(?= (?:unsafe )?(?:trait|impl)\b)|\bgen(?= fn\b)/, 'decorator'],
];

export const recovery: Recovery = {
  lex: lexer(
    SLASH_COMMENT,
    String.raw`[bc]?r(?<hashes>#*)"[^]*?(?:"\k<hashes>|$)`,
    String.raw`"(?:\\[^]|[^"\\])*"?`,
    String.raw`'(?:\\.[^'\n]{0,8}|[^'\\\n])'`,
  ),
  blocks: bracedBlocks,
  members: byPunctuation,
  mends: (code) => masksFor(code, MENDS),
};
