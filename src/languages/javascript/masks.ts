import type { Mask } from '../engine/rules.ts';

/** The grammars take `using` for a keyword even where no name follows it, as in `using.push(a)`. */
export const USING_AS_NAME = /\busing\b(?! +(?!(?:as|in|of|instanceof|satisfies)\b)[\p{L}_$])/gu;

/** Shows the parser a plain name in the place of each match. */
export function maskAsNames(text: string, pattern: RegExp): Mask[] {
  return Array.from(text.matchAll(pattern), ({ 0: { length }, index }) => {
    return { start: index, end: index + length, role: 'code', standIn: '_'.repeat(length) };
  });
}
