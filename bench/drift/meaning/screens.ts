// Parsing every version of every file would take hours. These tell from a patch's text which are worth it.
import type { Hunk } from './history.ts';

/** How many lines a change of code may lie below its comment. */
const REACH = 40;
const PROSE = /^[\s*/#!]*(?:[@:]\w+:? |\p{L}+ )[^;{}=]*? \p{Ll}+ \p{Ll}+ [^;{=]*$/u;
const COMMENT = /^\s*(?:\*|\/[/*]|#|""")/;
const FAILURE = /\b(?:panic|throw|raise|revert|require|assert\w*|unwrap|expect)\b/g;
const NOTHING = /\breturn (?:null|NULL|None|nil|undefined)\b(?!,)|\bOption(?:al)?[<[]/g;
const VALUE = /(?<![\w.])(?:[2-9]|\d[\d.]*\d)(?![\w.])|(?<=["'])[\w./-]{2,40}(?=["'])/g;

const isCode = (line: string) => !COMMENT.test(line) && !PROSE.test(line);

export function seemsReworded(hunks: Hunk[]): boolean {
  const recoded = hunks.filter(({ removed }) => removed.some((text) => /[=(]/.test(text) && isCode(text)));
  return hunks.some(
    ({ line, removed }) =>
      removed.some((text) => PROSE.test(text)) && recoded.some((code) => code.line >= line && code.line < line + REACH),
  );
}

interface Claim {
  line: number;
  words: RegExp;
}

/** What a comment would have to say for these hunks to make it false in a way that the parser can see. */
export function claimsTouched(hunks: Hunk[]): Claim[] {
  return hunks.flatMap(({ line, removed, added }) => {
    const [old = '', now = ''] = [removed, added].map((lines) => lines.filter(isCode).join('\n'));
    const gained = (pattern: RegExp) => (now.match(pattern)?.length ?? 0) - (old.match(pattern)?.length ?? 0);
    const values = (old.match(VALUE) ?? []).filter((value) => now !== '' && !now.includes(value));
    return [
      gained(FAILURE) < 0 && /\b(?:panics?|throws? an?|raises? an?|reverts?)\b/i,
      gained(NOTHING) < 0 && /\b(?:returns?|or|otherwise)\W+(?:code )?(?:null|none|nil|undefined)\b/i,
      (gained(FAILURE) > 0 || gained(NOTHING) > 0) &&
        /\b(?:never|not|n't)\W+(?:\w+\W+)?(?:null|nil|none|fail|panic|throw|raise|revert)|\balways returns/i,
      values.length > 0 && new RegExp(`(?<![\\w.])(?:${values.join('|').replaceAll('.', '\\.')})(?!\\w)`),
    ].flatMap((words) => (words ? { line, words } : []));
  });
}

export function isClaimed(oldText: string, claims: Claim[]): boolean {
  const lines = claims.length > 0 ? oldText.split('\n') : [];
  return claims.some(({ line, words }) =>
    lines.slice(Math.max(0, line - REACH), line).some((text) => words.test(text) && !isCode(text)),
  );
}
