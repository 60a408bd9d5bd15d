import { stem, wordsOf } from '../../../../text/index.ts';
import { type Alteration, alterationsOf } from './alterations.ts';
import { type Claim, claimsOf, numbersIn } from './claims.ts';
import type { JudgeTask } from './task.ts';
import { areRivals, isSame, type Term, type Token, tokensOf } from './terms.ts';
import { OUTCOMES, RIVAL_WORDS } from './vocabulary.ts';

/** Longer code or sentences are not judged, which bounds the cost. */
export const MAX_CODE_LENGTH = 20_000;
export const MAX_SENTENCE_LENGTH = 600;

/** A sentence states one term, where the code has a rival. */
export interface Clash extends Alteration {
  claims: [Claim, ...Claim[]];
}

/** Prose is so full of these words that they tell only where a change swapped them. */
const EVERYDAY_GROUPS = ['quantity', 'sequence', 'end', 'side', 'affix', 'encoding'];

const KEYWORDS = new Set(
  'if else elif when unless whether the a an is are be to of in on it this self not no and or for return with var let const int new'.split(
    ' ',
  ),
);

/** Code as it is judged, read once for all the sentences about it. */
export class Reading {
  readonly old: Token[] | null;
  readonly now: Token[];
  readonly churn: number = 0;
  readonly alterations: Alteration[] = [];

  constructor({ language, oldCode, code }: Pick<JudgeTask, 'language' | 'oldCode' | 'code'>) {
    const fits = Math.max(code.length, oldCode?.length ?? 0) <= MAX_CODE_LENGTH;
    this.now = fits ? tokensOf(code, language) : [];
    this.old = fits && oldCode !== null ? tokensOf(oldCode, language) : null;
    if (this.old) ({ alterations: this.alterations, churn: this.churn } = alterationsOf(this.old, this.now));
  }

  /** With an old version, where the sentence states what the change altered. Without, what the code has only a rival of. */
  clashes(task: Pick<JudgeTask, 'sentence' | 'part'>): Clash[] {
    if (task.sentence.length > MAX_SENTENCE_LENGTH) return [];
    return (this.old ? this.alterations : this.#rivals(task.sentence)).flatMap((alteration) => {
      const { was, now, token } = alteration;
      const [first, ...rest] = claimsOf(was, task);
      if (!first || claimsOf(now, task).length > 0) return [];
      // Any sentence has an "if" or a "more than", so it must also name what is tested.
      const about = was.kind === 'negation' ? task.sentence.slice(first.start, first.end) : task.sentence;
      if (['negation', 'boundary'].includes(was.kind) && this.sharedWords(token, about) === 0) return [];
      return { ...alteration, claims: [first, ...rest] };
    });
  }

  /** How many words of a text stand on the token's line, the token aside. */
  sharedWords(token: Token, text: string): number {
    const meaningful = (words: string) =>
      wordsOf(words)
        .filter((word) => !KEYWORDS.has(word) && /\D/.test(word))
        .map(stem);
    const line = this.now.filter((other) => other.line === token.line && other !== token);
    const own = new Set(line.flatMap((other) => meaningful(other.text)));
    return new Set(meaningful(text).filter((word) => own.has(word))).size;
  }

  #rivals(sentence: string): Alteration[] {
    const stated: Term[] = [
      ...RIVAL_WORDS.filter(({ group }) => !EVERYDAY_GROUPS.includes(group)).map(({ group, value }) => ({
        kind: 'word' as const,
        group,
        value,
      })),
      ...Object.keys(OUTCOMES).map((value) => ({ kind: 'outcome' as const, group: 'outcome', value })),
      ...['below', 'above'].map((value) => ({ kind: 'boundary' as const, group: 'boundary', value })),
      // Only a unit or the word "default" ties a number to the code.
      ...numbersIn(sentence)
        .filter(({ factors }) => factors.length > 0 || /\bdefault/i.test(sentence))
        .map(({ value }) => ({ kind: 'number' as const, group: 'number', value: String(value) })),
    ];
    const held = this.now.flatMap((token) => token.terms.map((term) => ({ term, token })));
    return stated.flatMap((was) => {
      const [rival, ...others] = held.filter(({ term }) => areRivals(term, was));
      const isSole = rival && others.every(({ term }) => isSame(term, rival.term));
      if (!isSole || held.some(({ term }) => isSame(term, was))) return [];
      // A check of the arguments throws, whatever else the function gives.
      if (rival.term.kind === 'outcome' && ['throw', 'error'].includes(rival.term.value)) return [];
      // Nearly all code has a 0 or a 1, whatever its comment counts.
      if (was.kind === 'number' && Math.min(Math.abs(Number(rival.term.value)), Math.abs(Number(was.value))) <= 1)
        return [];
      return { was, now: rival.term, token: rival.token, extent: 2 };
    });
  }
}
