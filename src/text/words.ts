const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{N}+/gu;

/** The lower-case words of prose or code: `parseHTTPHeader_v2` gives parse, http, header, v, 2. */
export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** Strips English endings, roughly, so that "creates", "created" and "creating" meet "create". */
export function stem(word: string): string {
  if (word.length <= 2) return word;
  const singular = word.replace(/(?<=..)ie[sd]$/, 'y').replace(/(?<=.[^s])s$/, '');
  const root = singular.replace(/(?<=..)(?:ing|ed|e)$/, '');
  return root.replace(/(.)\1$/, '$1');
}

export function stemsOf(text: string): string[] {
  return wordsOf(text).map(stem);
}

/** As much of a symbol's code as the memory keeps and compares. */
export const CODE_LENGTH = 1000;

export function bareName(qualifiedName: string | null): string {
  return qualifiedName?.slice(qualifiedName.lastIndexOf('.') + 1) ?? '';
}

/** The encoder was trained on sentences, so it is given the symbol's distinct words, its name first. */
export function asProse({ name, code }: { name: string | null; code: string }): string {
  return [...new Set(wordsOf(`${bareName(name)} ${code.slice(0, CODE_LENGTH)}`))].join(' ');
}
