import type { Word } from '../engine/preprocessor.ts';
import { asName, type Mend, masksFor } from '../engine/recovery/mends.ts';
import { closingAngle } from '../engine/recovery/words.ts';
import type { Mask, Recovery } from '../engine/rules.ts';
import { MENDS as JAVASCRIPT_MENDS, recovery as javascript } from '../javascript/recovery.ts';

const MENDS: Mend[] = [
  ...JAVASCRIPT_MENDS,
  [/\bimport\(\s*["'][^"'\n]{1,200}["'](?:, *\{[^()]{1,200}\})?\s*\)/, 'name'],
  // A tagged template's type arguments.
  [/\w(<[^`;]{0,400}?(?:;[^`;()]{0,200}?){0,20}?[\w}\]]>)`/, 'code'],
  [/[<,]\s*(in out|in|out)(?=\s+[A-Z_])/, 'code'],
  [/\bkeyof (readonly) /, 'code'],
  [/^[ \t]+(global) \{/m, { text: 'if (1)' }],
  // Keywords as the names of members and variables.
  [/^[ \t]*(in|instanceof|extends|is|as|satisfies|abstract|keyof|infer)\??[:(<]/m, 'name'],
  [/(?<=(?:[(,=!?:[]|\b(?:let|const|var|return))\s*)\b(?:as|satisfies)\b(?! \w)|^[ \t]*(as)(?= =|\.)/m, 'name'],
  // An escape in a template literal type.
  [/\\[`$\\]/, 'name'],
];

export const recovery: Recovery = {
  ...javascript,
  mends: (code, words) => [...masksFor(code, MENDS), ...endsOfMembers(words, code), ...typeArguments(words)],
};

/** A semicolon before each generic call signature, which the grammar would take for type arguments of the line above. */
function endsOfMembers(words: Word[], code: string): Mask[] {
  return words.flatMap(({ text, start }, at): Mask | [] => {
    const before = words[at - 1];
    if (text !== '<' || !before || !/^(?!(?:return|async|new|extends)$)(?:\w|[>)\]}]$|["'`].)/.test(before.text))
      return [];
    const isSignature =
      code.slice(before.end, start).includes('\n') && words[closingAngle(words, at) + 1]?.text === '(';
    return isSignature ? { start: before.end, end: before.end + 1, role: 'code', standIn: ';' } : [];
  });
}

/** What the arguments of a type hold, since most of the types that the grammar lacks stand there. */
function typeArguments(words: Word[]): Mask[] {
  return words.flatMap(({ text, start }, at): Mask | [] => {
    const declares = /^(?:class|interface|type|function)$/.test(words[at - 2]?.text ?? '');
    if (text !== '<' || declares || words[at - 1]?.end !== start || !/^[A-Z]/.test(words[at - 1]?.text ?? ''))
      return [];
    const close = closingAngle(words, at);
    const [first, last] = [words[at + 1], words[close - 1]];
    const isTag = first?.text === '/' || last?.text === '/';
    const isCalled = words[close + 1]?.text === '(';
    return first && last && close > at + 1 && !isTag && !isCalled ? asName({ start: first.start, end: last.end }) : [];
  });
}
