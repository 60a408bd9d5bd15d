import type { CodeSymbol } from '../../languages/index.ts';
import { contentWords, stemsOf } from '../../text/index.ts';

/** These verbs say something elsewhere, but here only that the result is yes or no. */
const ASKS_WHETHER = /\b(?:tell|determine|report|indicate|test)s? (?:whether|if)\b/i;

/** Whether the text tells a reader nothing that the names do not. */
export function repeatsName(text: string, names: (string | null)[]): boolean {
  const known = new Set(stemsOf(names.join(' ')));
  return [...contentWords(text.replace(ASKS_WHETHER, ''))].every((word) => known.has(word));
}

/** Whether the text tells a reader nothing that the symbol's kind, name and parameters' names do not. */
export function repeatsDeclaration(text: string, { kind, qualifiedName, parameters, signature }: CodeSymbol): boolean {
  const keyword = /\b(?:struct|trait|union|record) /.exec(signature)?.[0] ?? null;
  return repeatsName(text, [kind, keyword, qualifiedName, ...parameters.map(({ name }) => name)]);
}
