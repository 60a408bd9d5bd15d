/** Of files in which a line that starts with `+` is added and one with `<` goes, the version before or after. */
export function version(samples: Record<string, string>, which: 'before' | 'after', encoded = (text: string) => text) {
  const kept = which === 'before' ? '<' : '+';
  const side = (text: string) => text.replace(/^(\+|<(?!\?))(.*\n)/gm, (_, mark, rest) => (mark === kept ? rest : ''));
  return Object.fromEntries(Object.entries(samples).map(([path, text]) => [path, encoded(side(text))]));
}

export const ENCODINGS: [string, (text: string) => string][] = [
  ['LF', (text) => text],
  ['CRLF and a BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
];
