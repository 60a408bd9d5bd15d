import type { JudgeTask } from './task.ts';
import type { Term } from './terms.ts';
import { anywhere, BARE_OUTCOMES, BOUNDARIES, NUMBER_WORDS, OUTCOMES, RIVAL_WORDS, SCALES } from './vocabulary.ts';

/** Words of a sentence that state a term. */
export interface Claim {
  start: number;
  end: number;
  /** For a number in digits: what the code's is, over the sentence's. */
  scale?: number;
}

export type Sentence = Pick<JudgeTask, 'sentence' | 'part'>;

/** Not part of a name, a version, a reference or a list's mark. */
const NUMERAL = new RegExp(
  String.raw`(?<![\w.#§]|[a-z]-|\b(?:rfc|issue|bug|version|section|step|python|java|php|go|ie|iso|pep)\s+)` +
    String.raw`((?:(?<![\w)])-)?(?:0x[\da-f]+|\d+(?:[,_]\d{3})*(?:\.\d+)?(?:e-?\d+)?)(?!\.?\d)|(?:${NUMBER_WORDS.join('|')})\b)` +
    String.raw`(?=(?:-|\s*)(%|[a-z]+)|)`,
  'gi',
);

/** Only as a default: "if true" holds whatever the code passes. */
const asDefault = (value: string, state: string) =>
  anywhere(
    String.raw`(?<=defaults?(?:\s+(?:value|is|to))*\W+(?:code\W+)?)${value}|(?:${value}|${state})(?=\W+(?:by\s+|the\s+)default|\W+default\))`,
  );
const TRUTHS = { true: asDefault('true', 'enabled'), false: asDefault('false', 'disabled') };
const CONDITION = anywhere('if|when|whether|unless');
const DENIAL = /\b(?:not|no|unless|never|without|non)\b|n't\b/i;

/** Each number of a sentence, with the factors by which its unit may stand in code. */
export function numbersIn(sentence: string) {
  return [...sentence.matchAll(NUMERAL)].flatMap(({ 1: text = '', 2: unit = '', index: start }) => {
    const end = start + text.length;
    if ((start === 0 && /^[.)](?:\s|$)/.test(sentence.slice(end))) || sentence.startsWith(']_', end)) return [];
    const asWord = NUMBER_WORDS.indexOf(text.toLowerCase());
    const value = asWord >= 0 ? asWord : Number(text.replace(/[,_]/g, ''));
    const [, factors = []] = SCALES.find(([pattern]) => pattern.test(unit.toLowerCase())) ?? [];
    return { start, end, value, isWord: asWord >= 0, factors };
  });
}

/** Where a sentence states the term. */
export function claimsOf({ kind, group, value }: Term, { sentence, part }: Sentence): Claim[] {
  const spans = (pattern: RegExp | undefined) =>
    pattern
      ? [...sentence.matchAll(pattern)].map(({ 0: text, index }) => ({ start: index, end: index + text.length }))
      : [];
  switch (kind) {
    case 'number':
      return numbersIn(sentence).flatMap(({ start, end, value: said, isWord, factors }) => {
        const scale = [1, ...factors].find((factor) => Number((said * factor).toPrecision(12)) === Number(value));
        // "One" is more often a pronoun.
        if (!scale || (said === 1 && isWord && factors.length === 0)) return [];
        return { start, end, ...(!isWord && { scale }) };
      });
    case 'string':
    case 'name':
      return literally(value, sentence);
    case 'truth':
      return spans(TRUTHS[value as keyof typeof TRUTHS]);
    case 'boundary':
      return spans(BOUNDARIES[value as keyof typeof BOUNDARIES]);
    case 'negation':
      return spans(CONDITION).flatMap(({ start }) => {
        const clause = sentence.slice(start).split(/[,;:.](?:\s|$)/, 1)[0] ?? '';
        return DENIAL.test(clause) === (value === 'negated') ? { start, end: start + clause.trimEnd().length } : [];
      });
    case 'word':
      return spans(RIVAL_WORDS.find((word) => word.group === group && word.value === value)?.inProse);
    case 'outcome': {
      const outcome = value as keyof typeof OUTCOMES;
      const isDenied = ({ start }: Claim) =>
        /(?:\b(?:not|never|no|of|than|without|avoid)|n't)\s+(?:\w+\s+)?$/i.test(sentence.slice(0, start));
      return spans((part === 'result' && BARE_OUTCOMES[outcome]) || OUTCOMES[outcome]).filter(
        (span) => !isDenied(span),
      );
    }
  }
}

export function isQuoted({ start, end }: Claim, sentence: string): boolean {
  return /(?:["'`+]|<\w+>|@code )$/.test(sentence.slice(0, start)) && /^["'`+<}]/.test(sentence.slice(end));
}

/** A plain word, an acronym or a mark counts only between quotes or as a member: bare, it is English. */
function literally(value: string, sentence: string): Claim[] {
  const claims: Claim[] = [];
  if (value.trim() === '') return claims;
  const isDistinctive =
    value.length > 2 && /\p{L}/u.test(value) && !/\s|^(?:\p{Lu}?\p{Ll}*|[\p{Lu}\d]+)[.:]?$/u.test(value);
  for (let start = sentence.indexOf(value); start >= 0; start = sentence.indexOf(value, start + 1)) {
    const claim = { start, end: start + value.length };
    const standsAlone = !/[\w/-]/.test(sentence[start - 1] ?? '') && !/^(?:\w|[/.-]\w)/.test(sentence.slice(claim.end));
    const isMember = /^\p{Lu}/u.test(value) && /\w(?:\.|::)$|#$/.test(sentence.slice(0, start));
    if (isQuoted(claim, sentence) || ((isDistinctive || isMember) && standsAlone)) claims.push(claim);
  }
  return claims;
}
