import type { Edit } from '../languages/index.ts';
import { type Entry, Memory, stemsOf, type Workspace } from '../memory/index.ts';
import type { Present } from './assignments.ts';
import { type FilePair, readFiles } from './change/read-files.ts';
import { symbolChanges } from './change/symbol-changes.ts';
import type { Target } from './change/target.ts';
import { type Composed, compose, type Declined } from './compose.ts';
import { overlap } from './edit/edits.ts';
import { inheritTags } from './edit/inherit.ts';
import { place, repairDelimiter } from './edit/place.ts';
import type { Skipped, Suggestion, SuggestReport } from './report.ts';
import { asSkipped, findCandidates, idOf } from './select/index.ts';
import { byWorth, reasonInRepository } from './select/reasons.ts';
import type { Finding } from './stale/finding.ts';
import { staleComments } from './stale/index.ts';
import { writeWords } from './stale/wording.ts';

/** Comments written for each one that may be shown, so that the best can be chosen in bounded time. */
const WRITTEN_PER_SHOWN = 3;

export interface SuggestOptions {
  /** Lifts the cap and every judgement of worth. */
  all?: boolean;
  /** Whether the suggestion with this id has been made before. */
  alreadySaid?: (id: string) => boolean;
}

/** The pipeline: select, recall, write, render, prove, report. */
export async function suggest(
  workspace: Workspace,
  target: Target,
  options: SuggestOptions = {},
): Promise<SuggestReport> {
  const { all = false, alreadySaid = () => false } = options;
  const selection = { settings: workspace.settings, all };
  const { pairs, skipped: unread } = await readFiles(workspace, target, { tests: all });
  const changes = symbolChanges(pairs);
  const cap = all ? Number.POSITIVE_INFINITY : workspace.settings.maxSuggestions;

  // A false comment does more harm than a missing one, so these come first.
  const describe = (findings: Finding[]) => writeWords(workspace, target, findings.slice(0, cap), changes, all);
  const stale = await staleComments(
    workspace,
    target,
    { pairs, changes },
    { alreadySaid, describe, runner: workspace.runner },
  );
  const ranked = stale.suggestions.toSorted((a, b) => b.confidence - a.confidence);
  const repairs = ranked.slice(0, cap);
  const unshown = ranked.slice(cap).map(({ path, symbol }): Skipped => ({ path, symbol, reason: 'over-limit' }));

  const { candidates, skipped } = findCandidates(pairs, changes, selection, alreadySaid);
  const declined: Declined[] = [];
  const run = { workspace, target, pairs, all, cap: cap - repairs.length, repairs, declined };
  const missing = candidates.length > 0 ? await suggestFor(candidates, run) : [];
  return {
    version: 1,
    suggestions: [...repairs, ...missing],
    skipped: [...unread, ...stale.skipped, ...unshown, ...skipped, ...declined.map(asSkipped)],
  };
}

interface Run {
  workspace: Workspace;
  target: Target;
  pairs: FilePair[];
  all: boolean;
  /** How many suggestions there is still room for. */
  cap: number;
  repairs: Suggestion[];
  /** Collects the symbols that each step drops. */
  declined: Declined[];
}

async function suggestFor(candidates: Present[], run: Run): Promise<Suggestion[]> {
  const { workspace, target, pairs, all, cap, repairs, declined } = run;
  const { parser, settings } = workspace;
  const keep = <T extends { change: Present }>(
    items: T[],
    reasonOf: (item: T, index: number) => Declined['reason'] | null,
  ) =>
    items.filter((item, index) => {
      const reason = reasonOf(item, index);
      if (reason) declined.push({ change: item.change, reason });
      return !reason;
    });

  const focus = all ? undefined : candidates.map(({ after }) => after);
  const memory = await Memory.asOf(workspace, target.base.commit, focus);
  const conventions = await memory.conventions(target.head);
  const hierarchy = memory.hierarchy(
    pairs.flatMap(({ after }) => after?.parsed ?? []),
    pairs.flatMap(({ oldPath }) => oldPath ?? []),
  );
  const judged = candidates
    .toSorted(byWorth)
    .map((change) => ({ change, reason: reasonInRepository(change, { settings, all }, { conventions, hierarchy }) }));
  const overrides = judged.flatMap(({ change, reason }) => (reason === 'inherited' ? change : []));
  const tags = await inheritTags(parser, target.head, conventions, overrides);
  const tagged = new Set(tags.map(({ change }) => change));
  const worthy = keep(
    judged.filter(({ change }) => !tagged.has(change)),
    ({ reason }) => reason,
  );
  const chosen = keep(worthy, (_, index) => (index < cap * WRITTEN_PER_SHOWN ? null : 'over-limit')).map(
    ({ change }) => change,
  );

  const found: Found[] = tags.map((tag) => ({ ...tag, confidence: 1, reference: null }));
  for (const change of chosen.filter(({ after }) => after.symbol.nearMiss)) {
    const repair = await repairDelimiter(parser, change);
    if (repair) found.push({ change, ...repair, confidence: 1, reference: null });
    else declined.push({ change, reason: 'unproven' });
  }

  const outcomes = await compose(
    workspace,
    { memory, conventions, all },
    chosen.filter(({ after }) => !after.symbol.nearMiss),
  );
  declined.push(...outcomes.filter((outcome) => 'reason' in outcome));
  const written = outcomes.filter((outcome) => 'content' in outcome);
  const comments = all ? written : keep(written, echoes(written));
  const edits = await place(parser, target.head, comments);
  for (const comment of keep(comments, (comment) => (edits.has(comment) ? null : 'unproven'))) {
    found.push({ ...comment, summary: comment.content.summary, edit: edits.get(comment) as Edit });
  }

  found.sort((a, b) => b.confidence - a.confidence);
  const clear = keep(found, ({ change, edit }) => {
    const path = edit.path ?? change.after.file.path;
    const clashes = repairs.some(
      (other) => other.edit && (other.edit.path ?? other.path) === path && overlap(edit, other.edit),
    );
    return clashes ? 'no-place' : null;
  });
  return keep(clear, (_, index) => (index < cap ? null : 'over-limit')).map(asSuggestion);
}

/** One sentence cannot be right for two symbols of different names, so only the surer keeps it. */
function echoes(comments: Composed[]): (comment: Composed) => 'unsure' | null {
  const said = ({ content }: Composed) => stemsOf(content.summary).join(' ');
  const surest = new Map(
    comments.toSorted((a, b) => a.confidence - b.confidence).map((comment) => [said(comment), comment]),
  );
  const nameOf = (comment?: Composed) => comment?.change.after.symbol.name;
  return (comment) => (nameOf(surest.get(said(comment))) === nameOf(comment) ? null : 'unsure');
}

interface Found {
  change: Present;
  summary: string;
  confidence: number;
  edit: Edit;
  reference: Entry | null;
}

function asSuggestion({ change, summary, confidence, edit, reference }: Found): Suggestion {
  const { file, symbol } = change.after;
  return {
    id: idOf(change),
    path: file.path,
    symbol: symbol.qualifiedName,
    key: symbol.key,
    language: file.language.id,
    range: symbol.range,
    reason: 'missing',
    summary,
    confidence: Math.round(confidence * 1000) / 1000,
    edit,
    reference: reference && {
      path: reference.path,
      symbol: reference.name,
      commit: reference.commit,
      line: reference.line,
      ...(reference.repository && { repository: reference.repository }),
    },
  };
}
