import type { Word } from '../engine/preprocessor.ts';
import { bracedBlocks, expressionBlocks } from '../engine/recovery/blocks.ts';
import { byIndentation } from '../engine/recovery/members.ts';
import { asName, type Mend, masksFor, PARENTHESES } from '../engine/recovery/mends.ts';
import { indentsOf, lexer, SINGLE_QUOTED, SLASH_COMMENT } from '../engine/recovery/words.ts';
import type { Mask, Recovery } from '../engine/rules.ts';

const MAX_TYPE_WORDS = 200;
const SOFT_KEYWORDS =
  'open|final|abstract|data|inner|value|sealed|enum|annotation|override|public|private|protected|internal|lateinit|const|inline|noinline|crossinline|external|suspend|operator|infix|tailrec|vararg|expect|actual|companion|init|constructor|property|import|dynamic';

const MENDS: Mend[] = [
  // Context parameters: in an alias, and before a declaration, where they stay in its signature as a modifier would.
  [new RegExp(String.raw`= (?:suspend )?(context${PARENTHESES})(?=\s+[\w(])`), 'code'],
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
  [/@(all:)/, 'name'],
  // Destructuring by name, and in square brackets.
  [/(?:\bva[lr] |\bfor \()(\[[\w, ]+\])/, 'name'],
  [/^[ \t]*(\(va[lr] [^()\n]+\)) = /m, 'name'],
  [/(,)\s*>/, 'code'],
  // A call that follows a property, and is no accessor of it.
  [new RegExp(String.raw`^[ \t]*([gs]et)(?=${PARENTHESES}(?!\s*[{=:]))`, 'm'), 'name'],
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
  mends: (code, words) => [...functionTypes(words, code), ...masksFor(code, MENDS)],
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

/** Each function type after a colon. The grammar knows them, but loses its way where several readings stay open. */
function functionTypes(words: Word[], code: string): Mask[] {
  const indents = indentsOf(words, code);
  return words.flatMap(({ text }, colon): Mask | [] => {
    if (text !== ':' || words[colon - 1]?.text === '?') return [];
    let [at, depth, isFunction] = [colon + 1, 0, false];
    for (; at < Math.min(words.length, colon + MAX_TYPE_WORDS); at++) {
      const word = words[at]?.text ?? '';
      const ends = /^(?:[,)=;]|by|where|get)$/.test(word) || (indents[at] !== undefined && at > colon + 1);
      if (/^[{}]$/.test(word) || (depth === 0 && ends)) break;
      isFunction ||= word === '->' && words[at - 1]?.text === ')';
      depth += /^[(<]$/.test(word) ? 1 : /^[)>]$/.test(word) ? -1 : 0;
    }
    const [first, last] = [words[colon + 1], words[at - 1]];
    return isFunction && depth === 0 && first && last ? asName({ start: first.start, end: last.end }) : [];
  });
}
