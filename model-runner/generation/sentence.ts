const FULL_STOP = /(?:(?<!\.)\.|(?<!["'`.])\.["'`)])$/;
const ABBREVIATION = /\b(?:e\.g|i\.e|vs|cf|incl|approx|resp|w\.r\.t|a\.k\.a)\.$/i;
const LOOP_TOKENS = 4;

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** It takes the next piece to tell: `os.path`, `1.5` and Ruby's `empty? returns` all go on. */
export function endsSentence(text: string, next: string): boolean {
  if (/[\r\n]/.test(next)) return true;
  if (/[!?]$/.test(text)) return /^ \p{Lu}/u.test(next);
  return next.startsWith(' ') && FULL_STOP.test(text) && !ABBREVIATION.test(text);
}

/** True when the last few tokens have now come three times, or any longer run twice in a row. */
export function repeatsItself(tokens: unknown[]): boolean {
  const endsAt = (end: number, length: number) =>
    end >= length && tokens.slice(-length).every((token, i) => token === tokens[end - length + i]);
  for (let length = LOOP_TOKENS; 2 * length <= tokens.length; length++) {
    if (endsAt(tokens.length - length, length)) return true;
  }
  return tokens.filter((_, i) => endsAt(i + 1, LOOP_TOKENS)).length >= 3;
}
