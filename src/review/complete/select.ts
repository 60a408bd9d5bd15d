// Decides which comments that exist should be added to.
import type { DocSection } from '../../comments/index.ts';
import type { Convention } from '../../memory/conventions/index.ts';
import { type Candidate, candidateOf } from '../candidate.ts';
import { novelty, type Present, type SymbolChange } from '../change/symbol-changes.ts';
import type { Target } from '../change/target.ts';
import type { Skipped, SuggestReport } from '../report.ts';
import { idOf, isFrozen, MAX_SYMBOLS } from '../select/index.ts';
import { isOld, isPrivate, reasonInChange, type Selection } from '../select/reasons.ts';
import { hasEntries } from '../stale/signature/doc.ts';
import { repeatsDeclaration } from '../verify/plain.ts';
import { lackingColumns } from './columns.ts';
import { broughtBy, docAt, type Lacking, lackingEntries, only, sectionsIn, toldOtherwise } from './lacking.ts';

const LEFT_ALONE = ['syntax-error', 'partly-read', 'ignored', 'published', 'overload', 'override', 'implied', 'test'];

interface Completing extends Selection {
  target: Target;
  alreadySaid(id: string): boolean;
  /** A stale comment is repaired first, since what it seems to lack may stand there under an old name. */
  stale: Pick<SuggestReport, 'suggestions' | 'skipped'>;
}

/**
 * The symbols that get no new comment and lack entries or columns. Those in `whole`, which do get one, are given their
 * columns. Needs neither memory nor model.
 */
export async function findIncomplete(
  changes: SymbolChange[],
  whole: Candidate[],
  completing: Completing,
): Promise<{ candidates: Candidate[]; skipped: Skipped[] }> {
  const { target, alreadySaid, stale, all, settings } = completing;
  const faulty = new Set([...stale.suggestions, ...stale.skipped].map(({ path, symbol }) => `${path} ${symbol}`));
  const isSound = ({ after }: Present) => !faulty.has(`${after.file.path} ${after.symbol.qualifiedName}`);
  for (const candidate of whole.filter(({ change }) => isSound(change))) {
    candidate.columns = await lackingColumns(candidate.change, target, completing);
  }

  const candidates: Candidate[] = [];
  const skipped: Skipped[] = [];
  for (const change of changes.filter((change): change is Present => change.after !== null)) {
    const { file, symbol } = change.after;
    if (candidates.length === MAX_SYMBOLS) break;
    if (novelty(change) === 'untouched' && !isNewlyDocumented(change)) continue;
    if (!symbol.doc && (symbol.kind !== 'model' || reasonInChange(change, completing, new Set()) !== 'old')) continue;
    if (symbol.traits.some((trait) => LEFT_ALONE.includes(trait)) || (!all && isPrivate(change, settings))) continue;
    if (!isSound(change)) continue;
    const lacking = lackingOf(change, completing);
    const columns = await lackingColumns(change, target, completing);
    if ((!lacking && columns.length === 0) || isFrozen(change)) continue;
    if (!alreadySaid(idOf(change, true)))
      candidates.push({ ...candidateOf(change), completes: true, lacking, columns });
    else skipped.push({ path: file.path, symbol: symbol.qualifiedName, reason: 'already-said' });
  }
  return { candidates, skipped };
}

function isNewlyDocumented({ before, after }: Present): boolean {
  return after.symbol.doc !== null && !before?.symbol.doc;
}

/** Under an old comment, only the sections that the change left short. */
function lackingOf(change: Present, { all, settings }: Selection): Lacking | undefined {
  const doc = docAt(change.after);
  const lacking = doc && lackingEntries(doc);
  if (!lacking) return undefined;
  if (all || !isOld(change, settings) || isNewlyDocumented(change)) return lacking;
  const sections = broughtBy(change, lacking);
  return sections.length > 0 ? only(lacking, sections) : undefined;
}

/** Narrows what a candidate lacks to what the project wants there. False when nothing is left. */
export function keepWanted(candidate: Candidate, convention: Convention): boolean {
  const { lacking, change, columns = [] } = candidate;
  const doc = docAt(change.after);
  if (!doc || !lacking) return columns.length > 0;
  const { demanded, usual } = convention.wantedOf(doc.symbol, hasEntries(doc));
  const told = toldOtherwise(doc, lacking);
  const isWanted = (section: DocSection) =>
    demanded.includes(section) || (usual.includes(section) && !told.includes(section));
  const wanted = sectionsIn(lacking).filter(isWanted);
  if (wanted.length === 0) return false;
  // Custom alone is no reason to open a list that only says the author's words again.
  if (!hasEntries(doc) && !wanted.some((section) => demanded.includes(section))) {
    candidate.refusesPlain = (text) => repeatsDeclaration(text, doc.symbol, doc.symbol.doc?.text);
  }
  // Some linters pass a bare summary, and want every section once there is one.
  const { required } = convention.format;
  const everything = lackingEntries(doc) ?? lacking;
  candidate.lacking = only(everything, hasEntries(doc) ? wanted : [...wanted, ...required]);
  return true;
}
