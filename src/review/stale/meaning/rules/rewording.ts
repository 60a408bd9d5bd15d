import { numbersIn } from './claims.ts';
import type { Clash } from './clashes.ts';
import type { Signs } from './logistic.ts';

const OUTCOMES: Record<string, string> = {
  throw: 'throws',
  warning: 'warns',
  error: 'returns an error',
  null: 'returns no value',
  empty: 'returns an empty value',
};
/** Nothing that could end a quotation or a comment, or be markup. */
const PLAIN_TEXT = /^[\w.:/=,+-][\w .:/=,+-]*$/;

/** What the code does in place of what the sentence says, to follow "the code". */
export function insteadOf({ now, token }: Clash): string {
  if (now.kind === 'outcome') return OUTCOMES[now.value] as string;
  if (now.kind === 'negation') return 'tests the opposite';
  return `has \`${token.text.replaceAll('`', '')}\``;
}

/** The new value as the sentence would write it, where one literal took another's place and all else still reads. */
export function replacementFor({ was, now, token, claims }: Clash, signs: Signs, sentence: string): string | null {
  const [{ start, end, scale }, another] = claims;
  if (another || !signs.swapped || !signs.gone) return null;
  const said = sentence.slice(start, end);
  // The article may no longer fit.
  if (/\ban?\W+$/i.test(sentence.slice(0, start))) return null;
  // Elsewhere the old text may be one choice of several, or an exception that a call still throws.
  const isTheValue =
    was.group !== 'exception' && (signs.default || (signs.remark && (signs.quoted || /[._]/.test(said))));
  if (was.kind === 'string' || was.kind === 'name') return isTheValue && PLAIN_TEXT.test(now.value) ? now.value : null;
  // Another number may follow from this one, and a word after it may name it, as in "404 Not Found".
  if (!scale || numbersIn(sentence).length > 1 || /^\W+\p{Lu}\p{Ll}|^(?:st|nd|rd|th)\b/u.test(sentence.slice(end)))
    return null;
  if (/^0x/i.test(said)) return /^0x[\da-f]+$/i.test(token.text) ? token.text : null;
  const value = Number((Number(now.value) / scale).toPrecision(12));
  const changesPlural = (value === 1 || Number(said) === 1) && /^\s+\p{L}/u.test(sentence.slice(end));
  const isSentinel = value <= 0 && Number(said) > 0;
  if (changesPlural || isSentinel || (scale !== 1 && !Number.isInteger(value)) || /^0\d|[,_e]/i.test(said)) return null;
  return String(value);
}
