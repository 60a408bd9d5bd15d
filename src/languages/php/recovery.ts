import { bracedBlocks } from '../engine/recovery/blocks.ts';
import { byPunctuation } from '../engine/recovery/members.ts';
import { type Mend, masksFor } from '../engine/recovery/mends.ts';
import { lexer, SLASH_COMMENT } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';

const MENDS: Mend[] = [
  [/\b(?:public|protected|private)(\(set\))(?<!(?:public|protected|private)\s+\w+\(set\))/i, 'code'],
  [/(?<=\b(?:public|protected|private)\s+)(?:public|protected|private)\(set\)/i, 'code'],
  [/[(,]\s*(final) /, 'code'],
  // Hooks on a promoted property.
  [/\$\w+(?: = [^,{}]{1,80})?\s*(\{\s*[gs]et\b(?:[^{}]|\{[^{}]{0,400}\}){0,400}\})\s*[,)]/, 'code'],
  [/\(void\)/i, 'code'],
  [/\|>/, { text: '.' }],
  [/\b(clone)\(/, 'name'],
];

export const recovery: Recovery = {
  lex: lexer(
    String.raw`${SLASH_COMMENT}|#(?!\[).*`,
    String.raw`\?>[^]*?(?:<\?|$)`,
    String.raw`<<< *["']?(?<label>\w+)[^]*?(?:\n[ \t]*\k<label>\b|$)`,
    String.raw`"(?:\\[^]|[^"\\])*"?|'(?:\\[^]|[^'\\])*'?`,
  ),
  blocks: bracedBlocks,
  members: byPunctuation,
  opening: '<?php ',
  mends: (code) => masksFor(code, MENDS),
};
