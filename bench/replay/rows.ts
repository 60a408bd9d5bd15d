import { createPatch } from 'diff';
import { digestOf } from '../../src/languages/identity.ts';
import { contentOf } from '../../src/memory/index.ts';
import type { Candidate } from '../../src/review/candidate.ts';
import { novelty, type Placed, type SymbolChange } from '../../src/review/change/symbol-changes.ts';
import {
  groupBy,
  linesOf,
  type Suggestion,
  type SuggestReport,
  type Target,
  unifiedPatch,
} from '../../src/review/index.ts';
import type { Row, Variant, Written } from './record.ts';
import { excerpt, MAX_LINES_SHOWN } from './sheet.ts';

/** One pull request, and all that was seen of its review. */
export interface Sitting {
  target: Target;
  changes: SymbolChange[];
  report: SuggestReport;
  posted: Set<string>;
  candidates: Candidate[];
}

/** The symbols of a stripped variant as their author made them. Null for the commit as it was pushed. */
export type Originals = Map<string, Placed> | null;

export const placeOf = ({ file, symbol }: Placed) => `${file.path} ${symbol.key}`;

/** A stripped variant gives rows for the stripped symbols alone, so that none is counted twice. */
export async function rowsOf(commit: string, sitting: Sitting, originals: Originals): Promise<Row[]> {
  const { changes, report, candidates } = sitting;
  const variant: Variant = originals ? 'stripped' : 'pushed';
  const skips = groupBy(report.skipped, ({ path, symbol }) => `${path} ${symbol}`);
  const unmatched = new Set(report.suggestions);
  const rows: Omit<Row, 'id' | 'variant'>[] = [];

  for (const change of changes) {
    const { before, after } = change;
    if (!after || after.symbol.doc || novelty(change) !== 'new') continue;
    const { file, symbol } = after;
    const name = `${file.path} ${symbol.qualifiedName}`;
    const suggestion = report.suggestions.find(
      ({ path, key, reason }) => reason === 'missing' && `${path} ${key}` === placeOf(after),
    );
    // Overloads share a name, and a skip tells no more than that.
    const skip = suggestion ? undefined : (skips.get(name)?.shift() ?? skips.get(`${file.path} null`)?.[0]);
    if (suggestion) unmatched.delete(suggestion);
    const original = originals?.get(placeOf(after));
    if (originals && !original) continue;
    rows.push({
      reason: 'missing',
      path: file.path,
      symbol: symbol.qualifiedName,
      isNewPublic: !before && symbol.visibility === 'public' && !symbol.traits.includes('test'),
      fate: skip?.reason ?? 'unposted',
      detail: skip?.detail,
      code: excerpt(linesOf(file.text).slice(symbol.range.startLine - 1, symbol.range.endLine)),
      written: writtenFor(after, candidates),
      author: original && authorOf(original),
      ...(suggestion && (await offerOf(suggestion, sitting))),
    });
  }

  for (const suggestion of originals ? [] : unmatched) {
    const { reason, path, symbol } = suggestion;
    const context = await contextOf(suggestion, sitting.target);
    rows.push({ reason, path, symbol, isNewPublic: false, ...context, ...(await offerOf(suggestion, sitting)) });
  }

  return rows.map((row) => {
    const said = row.patch ?? row.written?.summary ?? row.detail ?? '';
    return { id: digestOf([commit, row.path, row.symbol, row.code, said]).slice(0, 8), variant, ...row };
  });
}

async function offerOf({ id, path, edit }: Suggestion, { posted, target }: Sitting) {
  const edited = edit?.path ?? path;
  return {
    fate: posted.has(id) ? ('posted' as const) : ('unposted' as const),
    patch: edit ? unifiedPatch(edited, await target.head.read(edited), [edit]) : undefined,
  };
}

function writtenFor(placed: Placed, candidates: Candidate[]): Written | undefined {
  const sentence = candidates.find(({ change }) => placeOf(change.after) === placeOf(placed))?.summary;
  // With no evidence, no model wrote it.
  if (!sentence?.evidence) return undefined;
  const { text, confidence, evidence, reference } = sentence;
  return {
    summary: text,
    confidence,
    evidence,
    ...(reference && { reference: { name: reference.name, summary: reference.summary } }),
  };
}

function authorOf({ file, symbol }: Placed): Row['author'] {
  return { text: symbol.doc?.text ?? '', summary: contentOf(symbol, file.language.id)?.summary ?? '' };
}

/** What a reader needs in order to judge a stale comment: its line, the code around that, and the change. */
async function contextOf({ path, range, detail, drift }: Suggestion, target: Target) {
  const linesIn = async (path: string) => linesOf((await target.head.read(path)) ?? '');
  const line = drift?.location.path === path ? drift.location.line : range.startLine;
  const first = Math.max(1, Math.min(range.startLine, line - 3), line - MAX_LINES_SHOWN / 2);
  const quoted = drift && (await linesIn(drift.location.path))[drift.location.line - 1];
  return {
    code: excerpt((await linesIn(path)).slice(first - 1, Math.max(range.endLine, line + 3))),
    detail: [detail, quoted].filter(Boolean).join('\n'),
    cause: drift?.cause ? await hunkAt(target, drift.cause) : undefined,
  };
}

async function hunkAt({ base, head, files }: Target, { path, line }: { path: string; line: number }) {
  const oldPath = files.find((file) => file.path === path)?.oldPath;
  if (!oldPath) return undefined;
  const patch = createPatch(path, (await base.read(oldPath)) ?? '', (await head.read(path)) ?? '');
  const hunk = patch.split(/^(?=@@ )/m).findLast((text) => Number(/^@@ \S+ \+(\d+)/.exec(text)?.[1]) <= line);
  return excerpt(linesOf(hunk ?? ''));
}
