import type { Tokenizer } from '../inference/tokenizer.ts';
import type { Reference } from '../protocol.ts';
import { stemsOf } from '../words.ts';

/** These join the words of a name, and say nothing about what it is. */
export const CONNECTIVES = new Set(
  'a all an and any are as at be by for from has have if in into is it its new no not of on or out that the this to up when with'.split(
    ' ',
  ),
);

const WORD_PARTS = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
const MAX_WORD_TOKENS = 8;

/**
 * The words of the references' summaries that are about those symbols and not about this one: a word from a
 * reference's name (`Gets`, beside a setter), or a proper name, when nothing in `own` has it.
 */
export function findForeignWords(own: string, references: Reference[]): string[] {
  const ownStems = new Set(stemsOf(own));
  const foreign = new Set<string>();
  for (const { name, path, code, summary } of references) {
    const nameStems = new Set(stemsOf(name ?? ''));
    const contextStems = new Set(stemsOf(`${path ?? ''} ${name ?? ''} ${code}`));
    for (const { 0: word, index } of summary.matchAll(/[\p{L}_]+/gu)) {
      if (CONNECTIVES.has(word.toLowerCase())) continue;
      const isProper = /.[\p{Lu}_]/u.test(word) || (index > 0 && /^\p{Lu}/u.test(word));
      const theirs = isProper ? contextStems : nameStems;
      if (stemsOf(word).some((part) => theirs.has(part) && !ownStems.has(part))) foreign.add(word);
    }
  }
  return [...foreign];
}

/** The tokens that those words start with, but for any that also starts a word of `own`. */
export function barredTokens(own: string, references: Reference[], tokenizer: Tokenizer): Set<number> {
  const firstTokens = (word: string) =>
    [` ${word}`, word].flatMap((text) => tokenizer.encode(text, MAX_WORD_TOKENS)[0] ?? []);
  const ownWords = [...(own.match(/[\p{L}_]+/gu) ?? []), ...(own.match(WORD_PARTS) ?? [])];
  const startsOwnWord = (token: number) => {
    const start = tokenizer.decode([token]).trim();
    return ownWords.some((word) => word.startsWith(start));
  };
  return new Set(
    findForeignWords(own, references)
      .flatMap(firstTokens)
      .filter((token) => !startsOwnWord(token)),
  );
}
