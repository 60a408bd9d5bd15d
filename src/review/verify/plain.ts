// A sentence can be true and likely, and still say only what its reader has just read.
import { type CodeSymbol, isCallable, isType } from '../../languages/index.ts';
import { contentWords, stem, stemsOf } from '../../text/index.ts';

/** These verbs say something elsewhere, but here only that the result is yes or no. */
const ASKS_WHETHER = /\b(?:tell|determine|report|indicate|test)s? (?:whether|if)\b/i;

/** A longer function does more than its name can tell. */
const MAX_PLAIN_LINES = 5;

function newWords(text: string, known: (string | null)[]): string[] {
  const stems = new Set(stemsOf(known.join(' ')));
  // "GraphQL" would be split in two, where `GraphqlClient` has it as one word.
  const rest = text
    .replace(ASKS_WHETHER, '')
    .replace(/\p{L}+/gu, (word) => (stems.has(stem(word.toLowerCase())) ? '_' : word));
  return [...contentWords(rest)].filter((word) => !stems.has(word));
}

/** Whether the text tells a reader nothing that the names do not. */
export function repeatsName(text: string, names: (string | null)[]): boolean {
  return newWords(text, names).length === 0;
}

/** Whether the text adds next to nothing to the symbol's declaration, and to the `comment` that it would join. */
export function repeatsDeclaration(text: string, symbol: CodeSymbol, comment = ''): boolean {
  // To read out a type's members tells no more than to read out a function's parameters.
  const declaration = isType(symbol) ? symbol.code : symbol.signature;
  const [word, another] = newWords(text, [symbol.kind, symbol.qualifiedName, declaration, comment]);
  if (another) return false;
  // One new word is mostly a verb or a synonym, as in "Initializes a client with a timeout", unless the body gave it.
  return !word || symbol.traits.includes('trivial') || !stemsOf(symbol.code).includes(word);
}

/** Whether its declaration may well be all that there is to say of it. */
export function isPlainFunction(symbol: CodeSymbol): boolean {
  return isCallable(symbol) && symbol.kind !== 'constructor' && symbol.code.split('\n').length <= MAX_PLAIN_LINES;
}
