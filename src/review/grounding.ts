import type { CodeSymbol } from '../languages/index.ts';
import { bareName, type Remembered, stem, stemsOf } from '../memory/index.ts';

const words = (list: string) => new Set(list.split(' ').map(stem));

/** Words that say nothing of a symbol in particular. */
const EMPTY_WORDS = words(
  'a an the this that these those it its of to for from in on at by with as into and or if is are be has have was ' +
    'whether given specified provided current new all any function method class object instance value return get ' +
    'set create check represent define used use which when will should',
);
/** Names that any comment may use. */
const COMMON_NAMES = words('true false none null nil undefined id ids ok i self this 0 1');
/** These verbs say something elsewhere, but here only that the result is yes or no. */
const ASKS_WHETHER = /\b(?:tell|determine|report|indicate|test)s? (?:whether|if)\b/i;
const POSSESSIVE = /['’]s\b/g;
export const TOKEN = /[\p{L}\p{N}_$]+/gu;
const OPENS_CITATION = /[`{"'[#.:]/;

/** The text that a symbol's comment may take its names from. */
export class Vocabulary {
  readonly #stems: Set<string>;
  readonly #squeezed: string;

  constructor(texts: (string | null)[]) {
    const text = texts.join(' ');
    this.#stems = new Set(stemsOf(text));
    this.#squeezed = squeeze(text);
  }

  has(token: string): boolean {
    const stems = stemsOf(token);
    // The parts of a compound name may all be here without the name being so.
    if (stems.length > 1) return this.#squeezed.includes(squeeze(token).replace(/s$/, ''));
    return (
      stems.every((part) => this.#stems.has(part)) || (token.length > 3 && this.#squeezed.includes(squeeze(token)))
    );
  }
}

function squeeze(text: string): string {
  return text.toLowerCase().replaceAll('_', '');
}

export type Lender = Remembered & { parameters?: { name: string }[] };

/**
 * The words of `text` that name something the symbol does not have: anything written like a name, and plain words
 * that are part of a reference's own name or are its parameters.
 */
export function foreignNames(text: string, vocabulary: Vocabulary, references: Lender[]): string[] {
  const lent = new Set(references.flatMap(ownWords));
  return [...text.matchAll(TOKEN)]
    .filter(({ 0: token, index }) => {
      const root = stem(token.toLowerCase());
      if (COMMON_NAMES.has(root) || vocabulary.has(token)) return false;
      return looksLikeName(token, text, index) || (lent.has(root) && !EMPTY_WORDS.has(root));
    })
    .map(([token]) => token);
}

function ownWords({ name, summary, parameters = [] }: Lender): string[] {
  const said = new Set(stemsOf(summary));
  return [
    ...stemsOf(name ?? '').filter((word) => said.has(word)),
    ...parameters.map(({ name }) => stem(name.toLowerCase())),
  ];
}

function looksLikeName(token: string, text: string, index: number): boolean {
  if (/[_$\p{N}]|.\p{Lu}/u.test(token)) return true;
  const before = text[index - 1] ?? '';
  const isSuffix = /[\p{L}\p{N}]/u.test(text[index - 2] ?? '') && token.length <= 2;
  const isCited = OPENS_CITATION.test(before) && !isSuffix;
  const isCalled = text.startsWith('()', index + token.length);
  return isCited || isCalled || (index > 0 && /^\p{Lu}/u.test(token));
}

/** Whether a reference could have been where a word came from. */
export function mentions(reference: Lender, token: string): boolean {
  return new Vocabulary([reference.name, reference.path, reference.summary, reference.code]).has(token);
}

/** The stems of the words that say something. */
export function contentWords(text: string): Set<string> {
  return new Set(stemsOf(text).filter((word) => !EMPTY_WORDS.has(word)));
}

/** Whether the text tells a reader nothing that the names do not. */
export function repeatsName(text: string, names: (string | null)[]): boolean {
  const known = new Set(stemsOf(names.join(' ')));
  return [...contentWords(text.replace(ASKS_WHETHER, ''))].every((word) => known.has(word));
}

/** Whether the text tells a reader nothing that the symbol's kind, name and parameters' names do not. */
export function repeatsDeclaration(text: string, { kind, qualifiedName, parameters, signature }: CodeSymbol): boolean {
  const keyword = /\b(?:struct|trait|union|record) /.exec(signature)?.[0] ?? null;
  const names = [kind, keyword, qualifiedName, ...parameters.map(({ name }) => name)];
  return repeatsName(text.replace(POSSESSIVE, ''), names);
}

/** Whether a description speaks of what its own symbol is for, as that one's summary does, and not of this symbol. */
export function isTiedTo(lender: Lender, description: string, vocabulary: Vocabulary): boolean {
  const purpose = contentWords(lender.summary);
  return (description.replace(POSSESSIVE, '').match(TOKEN) ?? []).some(
    (token) => purpose.has(stem(token.toLowerCase())) && !vocabulary.has(token),
  );
}

/** Whether the text is, word for word, a reference's. Only a namesake elsewhere may lend it whole: overloads differ. */
export function isCopied(text: string, symbol: Named, references: Lender[]): boolean {
  const said = stemsOf(text).join(' ');
  return references.some((other) => !isNamesake(symbol, other) && stemsOf(other.summary).join(' ') === said);
}

type Named = Pick<Lender, 'name' | 'path'>;

/** Whether the two share a name, and are not overloads in one file. */
export function isNamesake({ name, path }: Named, other: Named): boolean {
  return bareName(other.name) === bareName(name) && (other.name !== name || other.path !== path || path === null);
}
