import { bracedOrArrowBlocks } from '../engine/recovery/blocks.ts';
import { byPunctuation } from '../engine/recovery/members.ts';
import { type Mend, masksFor } from '../engine/recovery/mends.ts';
import { DOUBLE_QUOTED, lexer, SINGLE_QUOTED, SLASH_COMMENT } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';

const MENDS: Mend[] = [
  [/, *allows ref struct\b/, 'code'],
  [/: *(allows ref struct)\b/, 'name'],
  // Contextual keywords as names.
  [
    /\b(?:async|await|required|scoped|file|partial|record|when|with|and|or|not)(?=\s*(?:[),;.]|[-+|&]?=[^>]|[=!]=|\?[^[]|&&|\|\|))/,
    'name',
  ],
  // Compound assignment operators.
  [/\boperator (?:checked )?(?:[-+*/%&|^]|<<|>>>?)(=)\s*\(/, 'code'],
  [/(\?)[.[][^;=\n]{1,200} [-+*/|&?]{0,2}= /, 'code'],
];

export const recovery: Recovery = {
  lex: lexer(
    SLASH_COMMENT,
    String.raw`(?<quotes>"{3,16})[^]*?(?:\k<quotes>|$)|@\$?"(?:""|[^"])*"?`,
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
  ),
  blocks: bracedOrArrowBlocks,
  members: byPunctuation,
  mends: (code) => masksFor(code, MENDS),
};
