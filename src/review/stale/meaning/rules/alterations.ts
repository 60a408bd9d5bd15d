import { diffArrays } from 'diff';
import { areRivals, isSame, type Term, type Token } from './terms.ts';

/** Past this many differing tokens, code has been rewritten, and nothing in it is followed. */
const MAX_EDITS = 200;
/** Among more tokens than this, two rivals did not take each other's place. */
const MAX_REPLACED = 12;
const MAX_AROUND_NUMBER = 6;

/** A term that gave way to a rival. */
export interface Alteration {
  was: Term;
  now: Term;
  /** Where `now` stands in the new code. */
  token: Token;
  /** How many tokens went and came in that place: 2 for one put in the place of another. */
  extent: number;
}

const PLAIN: Term = { kind: 'negation', group: 'negation', value: 'plain' };

/** What a change altered, and the share of the tokens that it touched. */
export function alterationsOf(old: Token[], now: Token[]): { alterations: Alteration[]; churn: number } {
  const textOf = (tokens: Token[]) => tokens.map(({ text }) => text);
  const parts = diffArrays(textOf(old), textOf(now), { maxEditLength: MAX_EDITS });
  if (!parts) return { alterations: [], churn: 1 };
  const alterations = outcomesAltered(old, now);
  let [from, to, touched] = [0, 0, 0];
  let [removed, added]: [Token[], Token[]] = [[], []];
  for (const part of [...parts, { added: false, removed: false, count: 0 }]) {
    if (part.removed) removed = old.slice(from, from + part.count);
    else if (part.added) added = now.slice(to, to + part.count);
    else {
      alterations.push(...replaced(removed, added, now[to]));
      touched += removed.length + added.length;
      [removed, added] = [[], []];
    }
    if (!part.added) from += part.count;
    if (!part.removed) to += part.count;
  }
  const count = (tokens: Token[], term: Term) =>
    tokens.filter(({ terms }) => terms.some((one) => isSame(one, term))).length;
  // Beside any other edit, a negation nearly always keeps the meaning: the branches swap, or a name turns into its opposite.
  const holds = ({ was }: Alteration) => (was.kind === 'negation' ? touched <= 2 : count(now, was) < count(old, was));
  return { alterations: alterations.filter(holds), churn: touched / Math.max(1, old.length + now.length) };
}

function replaced(removed: Token[], added: Token[], next: Token | undefined): Alteration[] {
  const extent = removed.length + added.length;
  if (extent === 1) {
    const negation = (removed[0] ?? added[0])?.terms.find(({ value }) => value === 'negated');
    if (negation?.kind !== 'negation' || !next) return [];
    return [{ was: removed[0] ? negation : PLAIN, now: removed[0] ? PLAIN : negation, token: next, extent: 2 }];
  }
  if (extent > MAX_REPLACED) return [];
  const [old, now] = [removed, added].map((tokens) => tokens.flatMap(({ terms }) => terms)) as [Term[], Term[]];
  return old.flatMap((was) => {
    if (
      was.kind === 'outcome' ||
      (was.kind === 'number' && extent > MAX_AROUND_NUMBER) ||
      now.some((term) => isSame(term, was))
    )
      return [];
    const isHeir = (term: Term) =>
      areRivals(term, was) && !wraps(term, was) && !old.some((other) => isSame(other, term));
    const token = added.find(({ terms }) => terms.some(isHeir));
    return token ? { was, now: token.terms.find(isHeir) as Term, token, extent } : [];
  });
}

/** Whether a new string still holds the old one whole, as `List[Row]` does `Row`, or differs only in its letters' case. */
function wraps({ kind, value }: Term, was: Term): boolean {
  if (kind !== 'string') return false;
  const at = value.indexOf(was.value);
  if (at < 0) return /\s/.test(value) && value.toLowerCase() === was.value.toLowerCase();
  return !/[\w-]/.test(`${value[at - 1] ?? ''}${value[at + was.value.length] ?? ''}`);
}

/** One outcome seldom takes another's very place, so these are counted over the whole code. */
function outcomesAltered(old: Token[], now: Token[]): Alteration[] {
  const [before, after] = [old, now].map((tokens) =>
    tokens.flatMap((token) => token.terms.filter(({ kind }) => kind === 'outcome').map((term) => ({ term, token }))),
  ) as [{ term: Term; token: Token }[], { term: Term; token: Token }[]];
  const count = (among: typeof before, term: Term) => among.filter((one) => isSame(one.term, term)).length;
  const heir = after.findLast(({ term }) => count(after, term) > count(before, term));
  const lost = new Map(before.filter(({ term }) => count(after, term) === 0).map(({ term }) => [term.value, term]));
  return heir ? [...lost.values()].map((was) => ({ was, now: heir.term, token: heir.token, extent: 2 })) : [];
}
