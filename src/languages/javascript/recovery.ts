import { bracedOrArrowBlocks } from '../engine/recovery/blocks.ts';
import { byIndentation } from '../engine/recovery/members.ts';
import { type Mend, masksFor } from '../engine/recovery/mends.ts';
import { DOUBLE_QUOTED, lexer, SINGLE_QUOTED, SLASH_COMMENT } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';

/** A template with others inside it, two deep. */
const TEMPLATE = [1, 2].reduce(
  (inner) => String.raw`\x60(?:\\[^]|\$\{(?:${inner}|[^\x60{}]|\{[^\x60{}]*\})*\}|\$(?!\{)|[^$\\\x60])*\x60`,
  String.raw`\x60(?:\\[^]|[^\\\x60])*\x60`,
);
const REGEX = String.raw`/(?<=(?:[(,=:!&|?;{[]|=>|\breturn)\s{0,40}/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,1000}/`;

export const MENDS: Mend[] = [
  // In JSX, an `&` that starts no entity.
  [/(?<!&)&(?![&=]|#?\w+;)/, { text: '|' }],
  [/^import (defer|source) (?!from\b)/m, 'code'],
  [/^(?:import|export|\}).*\bfrom ["'][^"'\n]*["'] ((?:with|assert) \{[^{}]*\})/m, 'code'],
  [/\b(accessor) +[\w#[]/, 'decorator'],
];

export const recovery: Recovery = {
  lex: lexer(SLASH_COMMENT, TEMPLATE, REGEX, DOUBLE_QUOTED, SINGLE_QUOTED),
  blocks: bracedOrArrowBlocks,
  members: byIndentation,
  mends: (code) => masksFor(code, MENDS),
};
