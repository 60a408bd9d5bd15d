/** What a terminal obeys: control characters other than a tab or a newline, and those that reorder a line. */
const OBEYED = /(?![\t\n])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

/** Lines with nothing left in them that a terminal would obey. */
export function inertLines(text: string): string {
  return text.replace(OBEYED, '\uFFFD');
}

/** JSON of the same value, for a terminal: `JSON.stringify` leaves DEL and the C1 controls as they are. */
export function inertJson(json: string): string {
  return json.replace(OBEYED, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
