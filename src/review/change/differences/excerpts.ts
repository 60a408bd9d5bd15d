import { diffArrays } from 'diff';

/** Code up to this length is quoted whole. */
const WHOLE = 64;
const LONGEST = 90;
const CONTEXT = 22;
const MAX_EDITS = 200;
const PIECE = /\s*(?:[\p{L}\p{N}_$]+|[=!<>&|]{2,3}|\S)/gu;

/** The start of the code, if it is long. */
export function shortened(code: string, length = LONGEST): string {
  if (code.length <= length) return code;
  const start = code.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
  return `${start.replace(/(?<=.{24})[\p{L}\p{N}_]+$/u, '').trimEnd()}…`;
}

/** Two versions of some code, each cut down to the place where they first differ. */
export function contrasted(before: string, after: string): { before: string; after: string } {
  if (Math.max(before.length, after.length) <= WHOLE) return { before, after };
  const [old, now]: [string[], string[]] = [before.match(PIECE) ?? [], after.match(PIECE) ?? []];
  const bare = (pieces: string[]) => pieces.map((piece) => piece.trim().replace("'", '"'));
  const [oldWords, words] = [bare(old), bare(now)];
  let start = 0;
  while (start < old.length && oldWords[start] === words[start]) start++;

  // Edits that lie close together are shown as one.
  let [oldEnd, end] = [old.length, now.length];
  let [oldAt, at] = [start, start];
  const runs = diffArrays(oldWords.slice(start), words.slice(start), { maxEditLength: MAX_EDITS }) ?? [];
  for (const [index, { added, removed, count, value }] of runs.entries()) {
    if (!added && !removed && (value.join('').length > CONTEXT || index === runs.length - 1)) {
      [oldEnd, end] = [oldAt, at];
      break;
    }
    if (!added) oldAt += count;
    if (!removed) at += count;
  }
  let [from, trailing] = [start, 0];
  for (let length = 0; from > 0 && length < CONTEXT; ) length += now[--from]?.length ?? 0;
  for (let length = 0; end + trailing < now.length && length < CONTEXT / 2; )
    length += now[end + trailing++]?.length ?? 0;
  if (now.slice(0, from).join('').length < CONTEXT / 2) from = 0;
  const window = (pieces: string[], to: number) =>
    shortened(`${from > 0 ? '…' : ''}${pieces.slice(from, to).join('').trim()}${to < pieces.length ? '…' : ''}`, 120);
  return { before: window(old, oldEnd + trailing), after: window(now, end + trailing) };
}
