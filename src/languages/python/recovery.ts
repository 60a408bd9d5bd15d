import type { Word } from '../engine/preprocessor.ts';
import type { Block } from '../engine/recovery/blocks.ts';
import { type Mend, masksFor } from '../engine/recovery/mends.ts';
import { DOUBLE_QUOTED, indentsOf, lexer, nesting, SINGLE_QUOTED, TRIPLE_QUOTED } from '../engine/recovery/words.ts';
import type { Mask, Recovery } from '../engine/rules.ts';

const STRINGS = [TRIPLE_QUOTED, TRIPLE_QUOTED.replaceAll('"', "'"), DOUBLE_QUOTED, SINGLE_QUOTED];

const MENDS: Mend[] = [
  [/^[ \t]*(lazy )(?:import|from) /m, { text: '0;' }],
  [/\{(\*\*)[\w.]+ for /, 'code'],
  // Unpacking in an annotation or a subscript.
  [/(?:: |\[|, )(\*)(?=[\w.]+\[)/, { text: '-' }],
];

export const recovery: Recovery = {
  lex: lexer('#.*', `[a-zA-Z]{0,2}(?:${STRINGS.join('|')})`),
  blocks: functionBodies,
  alone({ start, end }, text) {
    const [indent = ' '] = /^[ \t]+/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start)) ?? [];
    return `def f():\n${indent}${text.slice(start, end)}\n`;
  },
  mends: (code, words) => [...masksFor(code, MENDS), ...typeParameterDefaults(words), ...continuations(words, code)],
};

/** Each function's statements after its docstring, by their indentation. */
function functionBodies(words: Word[], text: string): Block[] {
  const indents = indentsOf(words, text);
  const blocks: Block[] = [];
  for (let at = 0; at < words.length; at++) {
    const indent = indents[at];
    if (indent === undefined || words[at + (words[at]?.text === 'async' ? 1 : 0)]?.text !== 'def') continue;
    let depth = 0;
    // A bracket that is never closed ends where the next declaration starts.
    const ends = (index: number) =>
      index >= words.length ||
      ((indents[index] ?? Number.POSITIVE_INFINITY) <= indent &&
        (depth <= 0 || /^(?:def|class|async|@)$/.test(words[index]?.text ?? '')));
    while (!ends(at + 1) && (depth > 0 || words[at]?.text !== ':')) depth += nesting(words[++at]?.text);
    if (!ends(at + 1) && /["']$/.test(words[at + 1]?.text ?? '') && (ends(at + 2) || indents[at + 2] !== undefined))
      at++;
    const from = at + 1;
    while (!ends(at + 1)) depth += nesting(words[++at]?.text);
    const [first, last] = [words[from], words[at]];
    if (first && last && at >= from) blocks.push({ start: first.start, end: last.end, bare: true });
  }
  return blocks;
}

/** The `= int` of `def f[T = int]`. */
function typeParameterDefaults(words: Word[]): Mask[] {
  const masks: Mask[] = [];
  let depth = 0;
  let start: number | undefined;
  words.forEach((word, at) => {
    if (depth === 0 && !(word.text === '[' && /^(?:def|class|type)$/.test(words[at - 2]?.text ?? ''))) return;
    if (depth === 1 && word.text === '=') start = word.start;
    if (depth === 1 && start !== undefined && /^[,\]]$/.test(word.text)) {
      masks.push({ start, end: words[at - 1]?.end ?? start, role: 'code' });
      start = undefined;
    }
    depth += nesting(word.text);
  });
  return masks;
}

/** The grammar ends a block at a line inside brackets that is indented less, so it is shown no such line break. */
function continuations(words: Word[], code: string): Mask[] {
  const indents = indentsOf(words, code);
  const masks: Mask[] = [];
  let depth = 0;
  let indent = 0;
  words.forEach(({ text, start }, at) => {
    const own = indents[at];
    if (/^(?:def|class)$/.test(text)) depth = 0;
    if (own !== undefined && depth <= 0) indent = own;
    else if (own !== undefined && own < indent && code.slice(words[at - 1]?.end, start - own) === '\n')
      masks.push({ start: start - own - 1, end: start - own, role: 'code', standIn: ' ' });
    depth += nesting(text);
  });
  return masks;
}
