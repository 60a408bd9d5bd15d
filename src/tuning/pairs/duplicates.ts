import { wordsOf } from '../../text/index.ts';

const NEAR = 0.8;
/** A sketch ignores the name and the types, so shorter ones are alike by chance. */
const MIN_SKETCH = 16;
/** One shared run would make candidates of all code with a common idiom. */
const SHARED_LEADS = 5;
/** Overloads do share summaries, and the writer must meet references that are exactly right. */
const SUMMARY_USES_IN_PROJECT = 2;

/** All that is compared of a symbol. */
export interface Print {
  row: { repo: string; code: string; summary: string };
  /** Sorted. Empty for code that was not parsed. */
  sketch: number[];
}

/** Blind to case, layout and punctuation, so that tokenised text meets its original. */
export function squeezed(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

/** Operators count: `a + b` is no copy of `a - b`. */
function codeKey(code: string): string {
  return code.replace(/\s+/g, '');
}

/** Symbols seen so far, searched for copies without comparing every two. */
export class Seen {
  readonly #byCode = new Map<string, Print[]>();
  readonly #bySummary = new Map<string, Print[]>();
  /** `hits` counts the runs that an entry shares with the search of that number. */
  readonly #byRun = new Map<number, { print: Print; search: number; hits: number }[]>();
  #searches = 0;

  add(print: Print): void {
    append(this.#byCode, codeKey(print.row.code), print);
    append(this.#bySummary, squeezed(print.row.summary), print);
    const entry = { print, search: 0, hits: 0 };
    for (const run of leadingRuns(print.sketch)) append(this.#byRun, run, entry);
  }

  /** Whether another project has the same summary, or the same or nearly the same code. */
  hasElsewhere(print: Print): boolean {
    const isElsewhere = ({ row }: Print) => row.repo !== print.row.repo;
    return this.#withSummary(print).some(isElsewhere) || this.#hasCode(print, isElsewhere);
  }

  /** Whether it adds nothing to its own project. Like code that is described differently does add something. */
  repeats(print: Print): boolean {
    if (this.#withSummary(print).length >= SUMMARY_USES_IN_PROJECT) return true;
    if (this.#byCode.has(codeKey(print.row.code))) return true;
    const words = new Set(wordsOf(print.row.summary));
    return this.#hasCode(print, ({ row }) => isNear(words, [...new Set(wordsOf(row.summary))]));
  }

  #withSummary({ row }: Print): Print[] {
    return this.#bySummary.get(squeezed(row.summary)) ?? [];
  }

  #hasCode({ row, sketch }: Print, isWanted: (other: Print) => boolean): boolean {
    if (this.#byCode.get(codeKey(row.code))?.some(isWanted)) return true;
    const runs = new Set(sketch);
    const search = ++this.#searches;
    for (const run of leadingRuns(sketch)) {
      for (const entry of this.#byRun.get(run) ?? []) {
        entry.hits = entry.search === search ? entry.hits + 1 : 1;
        entry.search = search;
        if (entry.hits === SHARED_LEADS && isNear(runs, entry.print.sketch) && isWanted(entry.print)) return true;
      }
    }
    return false;
  }
}

/** Two sorted sets that are near each other must share `SHARED_LEADS` of these. */
function leadingRuns(sketch: number[]): number[] {
  if (sketch.length < MIN_SKETCH) return [];
  return sketch.slice(0, sketch.length - Math.floor(NEAR * sketch.length) + SHARED_LEADS);
}

/** By Jaccard similarity. */
function isNear<Item>(one: Set<Item>, other: Item[]): boolean {
  if (Math.min(one.size, other.length) < NEAR * Math.max(one.size, other.length)) return false;
  const shared = other.filter((item) => one.has(item)).length;
  return shared >= NEAR * (one.size + other.length - shared);
}

function append<Key, Item>(index: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = index.get(key);
  if (items) items.push(item);
  else index.set(key, [item]);
}
