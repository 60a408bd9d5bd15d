import { diffArrays } from 'diff';
import { once } from '../../languages/engine/once.ts';
import type { LineRange } from '../../languages/index.ts';
import type { SourceView } from './source-view.ts';

const TOKEN = /[\p{L}\p{N}_]+|\S/gu;
/** Past this many differing lines or tokens, code has been rewritten, and nothing in it is followed. */
const MAX_EDITS = 1000;

interface Token {
  text: string;
  line: number;
}

/** One word put exactly in the place of another. */
export interface Swap {
  to: string;
  oldLine: number;
  line: number;
}

/** What a change did to the words of one file's code. Comments and layout play no part. */
export class CodeDiff {
  readonly #swaps = new Map<string, Swap[]>();
  /** For each old line that changed, the new line that stands in its place. */
  readonly #places = new Map<number, number>();

  constructor(before: string, after: string) {
    const [old, now] = [before, after].map(codeLines) as [Token[], Token[]];
    for (const hunk of replacements(old, now)) {
      const place = hunk.added[0]?.line ?? hunk.previous?.line ?? 1;
      for (const { line } of hunk.removed) this.#places.set(line, place);
      if (hunk.removed.length === 0 || hunk.added.length === 0) continue;
      for (const { removed, added } of replacements(hunk.removed.flatMap(tokensOf), hunk.added.flatMap(tokensOf))) {
        if (removed.length !== added.length) continue;
        removed.forEach(({ text, line: oldLine }, at) => {
          const { text: to, line } = added[at] as Token;
          if (!/^[\p{L}_]/u.test(text) || !/^[\p{L}_]/u.test(to)) return;
          const swaps = this.#swaps.get(text) ?? [];
          swaps.push({ to, oldLine, line });
          this.#swaps.set(text, swaps);
        });
      }
    }
  }

  /** The words that took this one's place, on the old lines given or on any. */
  swapsOf(word: string, within?: LineRange): Swap[] {
    const swaps = this.#swaps.get(word) ?? [];
    return within ? swaps.filter(({ oldLine }) => within.startLine <= oldLine && oldLine <= within.endLine) : swaps;
  }

  /** The one word that took this one's place, wherever any did. */
  successorOf(word: string, within?: LineRange): Swap | null {
    const [first, ...rest] = this.swapsOf(word, within);
    return first && rest.every(({ to }) => to === first.to) ? first : null;
  }

  /** Where a changed old line is now, or was taken out. */
  placeOf(oldLine: number): number | undefined {
    return this.#places.get(oldLine);
  }
}

const diffsFrom = once((before: SourceView) => once((after: SourceView) => new CodeDiff(before.code, after.code)));

export function diffOf(before: SourceView, after: SourceView): CodeDiff {
  return diffsFrom(before)(after);
}

function codeLines(code: string): Token[] {
  return code
    .split('\n')
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter(({ text }) => text !== '');
}

function tokensOf({ text, line }: Token): Token[] {
  return (text.match(TOKEN) ?? []).map((token) => ({ text: token, line }));
}

interface Replacement {
  removed: Token[];
  added: Token[];
  /** The unchanged token before it, in the new version. */
  previous: Token | undefined;
}

function replacements(old: Token[], now: Token[]): Replacement[] {
  const textOf = (tokens: Token[]) => tokens.map(({ text }) => text);
  const found: Replacement[] = [];
  let [from, to] = [0, 0];
  let open: Replacement | null = null;
  for (const { added, removed, count } of diffArrays(textOf(old), textOf(now), { maxEditLength: MAX_EDITS }) ?? []) {
    if (!added && !removed) open = null;
    else {
      if (!open) {
        open = { removed: [], added: [], previous: now[to - 1] };
        found.push(open);
      }
      if (added) open.added = now.slice(to, to + count);
      else open.removed = old.slice(from, from + count);
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  return found;
}
