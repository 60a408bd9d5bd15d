// Finds the comments that the code contradicts, and repairs only the part that became false.
import { posix } from 'node:path';
import { CommitTree } from '../../git/index.ts';
import { IGNORE_MARK } from '../../languages/engine/directives.ts';
import { type FilePair, readFiles } from '../change/read-files.ts';
import { type SymbolChange, symbolChanges } from '../change/symbol-changes.ts';
import type { Target } from '../change/target.ts';
import { groupBy } from '../group-by.ts';
import { identityKey, suggestionId } from '../identity.ts';
import type { Skipped, SkipReason, Suggestion, SuggestReport } from '../report.ts';
import { findDrift, type Tools } from './find.ts';
import type { Finding } from './finding.ts';
import { withoutIncoming } from './incoming.ts';
import { withRenamesInPlace } from './pairing.ts';
import { type Repair, repairsFor } from './repair.ts';
import type { Stale } from './stale.ts';

export interface DriftOptions {
  /** Whether the suggestion with this id has been made before. */
  alreadySaid?(id: string): boolean;
  /** Finds words for the new entries that the file's own comments have none for. */
  describe?(findings: Finding[]): Promise<void>;
  /** Leaves meaning out, whatever the settings say. */
  structureOnly?: boolean;
}

/** Reports every stale comment. It loads no model. */
export async function check(tools: Tools, target: Target, { structureOnly = false } = {}): Promise<SuggestReport> {
  const { pairs, skipped: unread } = await readFiles(tools, target, { tests: false });
  const { suggestions, skipped } = await staleComments(
    tools,
    target,
    { pairs, changes: symbolChanges(pairs) },
    { structureOnly },
  );
  return { version: 1, suggestions, skipped: [...unread, ...skipped] };
}

/** The stale comments of a target whose files have been read, in the order of their files and lines. */
export async function staleComments(
  tools: Tools,
  target: Target,
  { pairs, changes }: { pairs: FilePair[]; changes: SymbolChange[] },
  { alreadySaid, describe, structureOnly }: DriftOptions = {},
): Promise<{ suggestions: Suggestion[]; skipped: Skipped[] }> {
  const paired = withRenamesInPlace(pairs, changes);
  const found = await findDrift(tools, target, pairs, paired);
  const oldPaths = new Map(pairs.flatMap(({ after, oldPath }) => (after ? [[after.path, oldPath] as const] : [])));
  const skipped: Skipped[] = [];
  const left = new Set<string>();
  const findings = found.findings.filter((finding) => {
    const { path } = finding.view.file;
    const reason = reasonToLeave(finding, oldPaths.get(path) !== null);
    const symbol = finding.symbol?.qualifiedName ?? null;
    // Reading the file has named what it could not read.
    if (reason && reason !== 'syntax-error' && !left.has(`${path} ${symbol}`)) skipped.push({ path, symbol, reason });
    if (reason) left.add(`${path} ${symbol}`);
    return !reason;
  });
  for (const finding of findings.filter(({ gap }) => gap)) {
    // A change's own new entries may lend their words. With paths, those would be what `--write` has just added.
    const lending = target.isChange ? finding.view : await found.released.view(finding.view.file.path);
    if (lending) (await import('./wording.ts')).borrowWords(finding, lending);
  }
  await describe?.(findings);

  const stale = found.columns.filter(({ symbol }) => !symbol?.traits.includes('ignored'));
  for (const [view, group] of groupBy(findings, ({ view }) => view)) {
    const commit = target.head instanceof CommitTree ? target.head.commit : target.base.commit;
    stale.push(...(await repairsFor(tools.parser, view, group)).map((repair) => asStale(repair, commit)));
  }
  stale.sort(({ location: a }, { location: b }) =>
    a.path === b.path ? a.line - b.line || a.column - b.column : a.path < b.path ? -1 : 1,
  );

  if (stale.length === 0) return { suggestions: [], skipped };

  // The memory takes long to load, and most runs find nothing.
  const { contentOf } = await import('../../memory/index.ts');
  const seen = new Map<string, number>();
  const suggestions = stale.flatMap((one) => {
    const { path } = one.file;
    // Several comments in one symbol may cite the same name.
    const place = `${path} ${one.symbol?.key} ${one.fragment}`;
    const count = (seen.get(place) ?? 0) + 1;
    seen.set(place, count);
    const suggestion = asSuggestion(
      count > 1 ? { ...one, fragment: `${one.fragment}#${count}` } : one,
      oldPaths.get(path) ?? path,
      (one.symbol && contentOf(one.symbol, one.file.language.id)?.summary) ?? '',
    );
    if (!alreadySaid?.(suggestion.id)) return [suggestion];
    skipped.push({ path, symbol: suggestion.symbol, reason: 'already-said' });
    return [];
  });
  const checkBranch = (branch: Target) => check(tools, branch, { structureOnly });
  return { suggestions: await withoutIncoming(suggestions, target, checkBranch), skipped };
}

function reasonToLeave({ view, symbol, at }: Finding, isReleased: boolean): SkipReason | null {
  const { language, path, text } = view.file;
  const passage = view.passageAt(at.start);
  if (isReleased && language.isMigration?.(path, text)) return 'migration';
  if (passage && IGNORE_MARK.test(view.text.slice(passage.start, passage.end))) return 'ignored';
  return (['ignored', 'published', 'syntax-error'] as const).find((trait) => symbol?.traits.includes(trait)) ?? null;
}

function asStale({ findings, edit }: Repair, commit: string): Stale {
  const [{ view, symbol, kind, at, cause }] = findings;
  const { file } = view;
  const line = view.lineAt(at.start);
  const distinct = (texts: string[]) => [...new Set(texts)];
  const lender = edit && findings.find((finding) => finding.lender)?.lender;
  return {
    file,
    symbol,
    kind: findings.find((finding) => finding.kind.startsWith('parameter-'))?.kind ?? kind,
    fragment: distinct(findings.map(({ fragment }) => fragment))
      .sort()
      .join(', '),
    detail: distinct(findings.map(({ detail }) => detail)).join(' '),
    location: {
      path: file.path,
      line,
      column: at.start - view.lineStart(line) + 1,
      length: view.text.slice(at.start, at.end).split('\n', 1)[0]?.length ?? 0,
    },
    cause,
    edit,
    confidence: Math.min(...findings.map(({ confidence, belief }) => belief ?? ((edit && confidence) || 1))),
    reference: lender
      ? { path: file.path, symbol: lender.qualifiedName, commit, line: lender.doc?.startLine ?? 1 }
      : null,
  };
}

function asSuggestion(
  { file, symbol, detail, edit, confidence, reference, ...drift }: Stale,
  oldPath: string,
  summary: string,
): Suggestion {
  const key = symbol?.key ?? '';
  return {
    id: suggestionId(oldPath, identityKey({ key, drift }), 'stale'),
    path: file.path,
    symbol: symbol?.qualifiedName ?? posix.basename(file.path),
    key,
    language: file.language.id,
    range: symbol?.range ?? { startLine: drift.location.line, endLine: drift.location.line },
    reason: 'stale',
    detail,
    drift: { kind: drift.kind, fragment: drift.fragment, location: drift.location, cause: drift.cause },
    summary,
    confidence: Math.round(confidence * 1000) / 1000,
    edit,
    reference,
  };
}
