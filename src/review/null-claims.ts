import type { Field, Phrase } from '../../model-runner/protocol.ts';
import type { CodeSymbol } from '../languages/index.ts';
import type { Entry } from '../memory/index.ts';
import type { Draft } from './write.ts';

const NOTHING = '(?:null|nullptr|nil|None|undefined)';
/** The end of "The last node, or `null` if there is none." Not of "Whether it is empty or null when trimmed." */
const OR_NOTHING = new RegExp(
  String.raw`(?<!\b(?:if|whether)\b.*),? or \W{0,2}${NOTHING}\W{0,2} (?:if|when)\b[^.]*(?=\.?$)`,
  'i',
);
/** One that is compared with is no sign that it is returned. */
const NOTHING_AS_VALUE = new RegExp(String.raw`(?<![=!]= ?|\bis |\bis not )\b${NOTHING}\b(?! ?[=!]=)`, 'i');
const NULLABLE = /@(?:Nullable|CheckForNull)\b|\bOption(?:al)?[<[]/;

/** Drops a closing "or null if…" for which the code gives no ground. The model adds one by habit, and the rest holds. */
export function withoutNullClaims(draft: Draft<Entry>, fields: Field[], symbol: CodeSymbol): Draft<Entry> {
  if (mayReturnNothing(symbol)) return draft;
  const cut = <T extends Phrase>(phrase: T): T => ({ ...phrase, text: phrase.text.replace(OR_NOTHING, '') });
  return {
    ...draft,
    summary: cut(draft.summary),
    fields: draft.fields.map((phrase, index) => (fields[index]?.kind === 'returns' ? cut(phrase) : phrase)),
  };
}

function mayReturnNothing({ code, returns }: CodeSymbol): boolean {
  return NOTHING_AS_VALUE.test(code) || NULLABLE.test(code) || returns.some(({ type }) => /^\?|\?$/.test(type ?? ''));
}
