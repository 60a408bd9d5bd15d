// Constants, fields and enum members get a comment only where others like them have one.

import { once } from '../../languages/engine/once.ts';
import type { CodeSymbol } from '../../languages/index.ts';
import type { Convention } from '../../memory/conventions/index.ts';
import type { FilePair, SourceFile } from '../change/read-files.ts';
import { type Present, type SymbolChange, symbolChanges } from '../change/symbol-changes.ts';
import { groupBy } from '../group-by.ts';
import type { Skipped } from '../report.ts';
import { findCandidates } from './index.ts';
import type { Selection } from './reasons.ts';

/** The other members of a type show its convention when there are this many, and this share of them have a comment. */
const MEMBERS = { fewest: 2, share: 0.6 };

export function valueChanges(pairs: FilePair[]): SymbolChange[] {
  return symbolChanges(pairs, ({ values = [] }) => values);
}

/** The undocumented values that a change may deserve a word on. The many others go unnamed. */
export function findValues(
  pairs: FilePair[],
  changes: SymbolChange[],
  selection: Selection,
  alreadySaid: (id: string) => boolean,
): { candidates: Present[]; skipped: Skipped[] } {
  const { candidates, skipped } = findCandidates(pairs, changes, { ...selection, all: false }, alreadySaid);
  return { candidates, skipped: skipped.filter(({ reason }) => reason === 'already-said') };
}

/** `before` is the value's file as it was, in a change. */
export function isCustomary({ after: { file, symbol } }: Present, before: SourceFile | null, convention: Convention) {
  // Whether a type's comments are published may have been learned from other files.
  if (typesOf(file).get(symbol.container)?.[0]?.traits.includes('published')) return false;
  const [now, old] = [file, before].map(
    (one) => (one && symbol.container && tallies(one).get(groupOf(symbol))) || null,
  );
  // A lone comment on an old type's new member would stand out.
  if (old && old.all >= MEMBERS.fewest && now?.documented === 0) return false;
  const others = (now?.all ?? 0) - Number(!symbol.doc);
  return (
    (others >= MEMBERS.fewest && (now?.documented ?? 0) >= MEMBERS.share * others) ||
    convention.documents(symbol) === true
  );
}

const groupOf = ({ container, kind, visibility }: CodeSymbol) => `${container} ${kind} ${visibility}`;

const typesOf = once(({ parsed }: SourceFile) =>
  groupBy(parsed.symbols, ({ qualifiedName }): string | null => qualifiedName),
);

const tallies = once(({ parsed: { values = [] } }: SourceFile) => {
  const groups = [...groupBy(values, groupOf)];
  return new Map(
    groups.map(([key, all]) => [key, { all: all.length, documented: all.filter(({ doc }) => doc).length }]),
  );
});
