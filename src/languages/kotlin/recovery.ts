import type { Word } from '../engine/preprocessor.ts';
import { bracedBlocks, expressionBlocks } from '../engine/recovery/blocks.ts';
import { byIndentation } from '../engine/recovery/members.ts';
import { type Mend, masksFor, PARENTHESES } from '../engine/recovery/mends.ts';
import { lexer, SINGLE_QUOTED, SLASH_COMMENT } from '../engine/recovery/words.ts';
import type { Recovery } from '../engine/rules.ts';

const SOFT_KEYWORDS =
  'open|final|abstract|data|inner|value|sealed|enum|annotation|override|public|private|protected|internal|lateinit|const|inline|noinline|crossinline|external|suspend|operator|infix|tailrec|vararg|expect|actual|companion|init|constructor|property|import|dynamic';

const MENDS: Mend[] = [
  // Context parameters: in a type, and before a declaration, where they stay in its signature as a modifier would.
  [new RegExp(String.raw`[:=] (?:suspend )?(context${PARENTHESES})(?=\s+[\w(])`), 'code'],
  [new RegExp(String.raw`\bcontext${PARENTHESES}(?=\s+[\w@])`), { text: 'open' }],
  [/(\${2,})"/, 'code'],
  // An explicit backing field.
  [/^[ \t]*(field)\s*[=:]/m, { text: 'val x' }],
  [new RegExp(String.raw`\b(?:${SOFT_KEYWORDS})(?= *(?:[-+*/]?=|[.,)[]|\?[.:]|!!|\+\+|--|&&|\|\||!=))`), 'name'],
  [
    new RegExp(
      String.raw`\b(open|final|data|value|inner|inline|operator|override|actual|expect|suspend)(?=${PARENTHESES}(?!\s*->))`,
    ),
    'name',
  ],
  [/^[ \t]*([gs]et)(?= *(?:[-+*/]?=|[.[]))/m, 'name'],
  // A primary constructor on a line of its own.
  [/\bclass \w+(?:<[^\n]*>)?( *\n\s*)(?:(?:public|protected|private|internal|actual) )*constructor\b/, { text: ' ' }],
  [/@(all:)/, 'name'],
  // Destructuring by name, and in square brackets.
  [/(?:\bva[lr] |\bfor \()(\[[\w, ]+\])/, 'name'],
  [/^[ \t]*(\(va[lr] [^()\n]+\)) = /m, 'name'],
  // A guard in `when`.
  [/^[ \t]*(?:!?is [\w.<>*?, ]+?|else)( if [^\n]*?) ->/m, 'code'],
];

export const recovery: Recovery = {
  lex: lexer(
    SLASH_COMMENT,
    String.raw`"""[^]*?(?:"{3,}|$)|"(?:\\.|\$\{[^{}\n]*\}|[^"\\\n])*"|\x60[^\x60\n]*\x60`,
    SINGLE_QUOTED,
  ),
  blocks(words, text) {
    const signs = bodySigns(words);
    return [...bracedBlocks(words, text), ...expressionBlocks(words, text, (at) => signs.has(at))];
  },
  members: byIndentation,
  mends: (code) => masksFor(code, MENDS),
};

/** Each `=` that ends the header of a function or a property. */
function bodySigns(words: Word[]): Set<number> {
  const signs = new Set<number>();
  let depth: number | null = null;
  words.forEach(({ text }, at) => {
    if (depth === null || depth <= 0) {
      if (text === '=' && depth === 0) signs.add(at);
      if (/^(?:fun|va[lr])$/.test(text)) depth = /^[(,]$/.test(words[at - 1]?.text ?? '') ? null : 0;
      else if (/^(?:[={}),]|class|object|interface|typealias)$/.test(text) && (text !== ',' || depth !== 0))
        depth = null;
    }
    if (depth !== null && /^[()]$/.test(text)) depth += text === '(' ? 1 : -1;
  });
  return signs;
}
