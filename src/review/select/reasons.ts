import { type Settings, settingsFor } from '../../config/index.ts';
import type { Trait } from '../../languages/symbol.ts';
import type { Conventions } from '../../memory/conventions/index.ts';
import type { Hierarchy } from '../../memory/index.ts';
import { novelty, type Present } from '../change/symbol-changes.ts';
import type { SkipReason } from '../report.ts';

/** Traits that rule a symbol out whatever the user asks for, each under its own name as the reason. */
const BARRED = ['syntax-error', 'ignored', 'published', 'overload'] as const satisfies Trait[];
const UNWORTHY = ['test', 'implied', 'commented'] as const satisfies Trait[];

export interface Selection {
  settings: Settings;
  /** Lifts every judgement of worth. */
  all: boolean;
}

/**
 * Why an undocumented symbol gets no comment, as far as the change alone can tell. `newNames` are those of the
 * undocumented symbols that the change adds to its file.
 */
export function reasonInChange(
  change: Present,
  { settings, all }: Selection,
  newNames: Set<string | null>,
): SkipReason | null {
  const { symbol } = change.after;
  const barred = BARRED.find((trait) => symbol.traits.includes(trait));
  if (barred) return barred;
  if (!all) {
    if (isOld(change, settings)) return 'old';
    if (isPrivate(change, settings)) return 'private';
    const unworthy = UNWORTHY.find((trait) => symbol.traits.includes(trait));
    if (unworthy && !(unworthy === 'commented' && symbol.nearMiss)) return unworthy;
    // A class and its constructor would get the same sentence twice.
    if (symbol.kind === 'constructor' && newNames.has(symbol.container)) return 'implied';
  }
  return symbol.slot || symbol.nearMiss || symbol.kind === 'model' ? null : 'no-place';
}

/** Whether the change did too little to a symbol to answer for its comment. */
export function isOld(change: Present, settings: Settings): boolean {
  const amount = novelty(change);
  return (
    amount === 'untouched' || (amount !== 'new' && settingsFor(settings, change.after.file.path).scope !== 'changed')
  );
}

/** Whether it is private, in a place where the settings leave such symbols alone. */
export function isPrivate({ after: { file, symbol } }: Present, settings: Settings): boolean {
  return symbol.visibility === 'private' && !settingsFor(settings, file.path).private;
}

/** Why it gets none, given the rest of the repository. */
export function reasonInRepository(
  { after: { file, symbol } }: Present,
  { settings, all }: Selection,
  { conventions, hierarchy }: { conventions: Conventions; hierarchy: Hierarchy },
): SkipReason | null {
  if (symbol.nearMiss) return null;
  if (hierarchy.inheritsComment(symbol) || hierarchy.isDocumentedElsewhere(symbol)) return 'inherited';
  if (all) return null;
  const local = settingsFor(settings, file.path);
  const convention = conventions.for(file.path, file.language.id);
  if (!convention.english && !local.nonEnglish) return 'not-english';
  // A private symbol is here because the settings ask for it, which outranks convention.
  const customary = symbol.visibility === 'private' ? null : convention.documents(symbol);
  if (symbol.traits.includes('trivial') && !customary) return 'trivial';
  return customary === false ? 'not-customary' : null;
}

/** Orders symbols by how much a reader stands to gain from a comment: new before touched, then the longer first. */
export function byWorth(a: Present, b: Present): number {
  const worth = (change: Present) =>
    (novelty(change) === 'new' ? 2 : 0) +
    (change.after.symbol.visibility === 'public' ? 1 : 0) +
    Math.min(change.after.symbol.sketch.length, 99) / 100;
  return worth(b) - worth(a);
}
