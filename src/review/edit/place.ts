// Renders a comment, puts it in its place, and keeps the edit only once that is proven to change nothing else.
import { type CommentFormat, renderComment } from '../../comments/index.ts';
import type { Tree } from '../../git/index.ts';
import type { Slot, SourceParser } from '../../languages/index.ts';
import { contentOf } from '../../memory/index.ts';
import { type Candidate, certain } from '../candidate.ts';
import { groupBy } from '../group-by.ts';
import { endingAt, linesOf } from './edits.ts';
import { proven, provenDelimiter } from './prove.ts';

/** Gives each candidate that has a comment its edit, where that is proven. */
export async function place(parser: SourceParser, tree: Tree, candidates: Candidate[]): Promise<void> {
  const rendered = candidates.flatMap((candidate) => {
    const { comment, change } = candidate;
    const { slot } = change.after.symbol;
    return slot && comment
      ? { candidate, lines: renderComment(comment.content, formatAt(slot, comment.format), slot.indent) }
      : [];
  });
  await insert(parser, rendered);

  const elsewhere = candidates.filter(({ comment, added, change }) => (comment || added) && !change.after.symbol.slot);
  for (const [sidecar, group] of groupBy(elsewhere, ({ change }) => change.after.file.language.sidecar)) {
    const requests = group.map(({ change: { after }, comment, added }) => ({
      path: after.file.path,
      symbol: after.symbol,
      summary: comment?.content.summary ?? '',
      columns: added?.columns,
    }));
    const placed = (await sidecar?.edits(tree, requests)) ?? [];
    for (const [at, candidate] of group.entries()) candidate.edit = placed[at] ?? undefined;
  }
}

export function formatAt({ opener }: Slot, format: CommentFormat): CommentFormat {
  return opener ? { ...format, opener } : format;
}

/** A comment's lines, for a symbol that has a slot. */
export interface Insertion {
  candidate: Candidate;
  lines: string[];
}

export async function insert(parser: SourceParser, insertions: Insertion[]): Promise<void> {
  for (const [file, group] of groupBy(insertions, ({ candidate }) => candidate.change.after.file)) {
    const fileLines = linesOf(file.text);
    const claims = group.map((insertion) => {
      const { symbol } = insertion.candidate.change.after;
      // A value's docstring stands below it, and Sphinx's `#:` above.
      const isAbove = insertion.candidate.comment?.format.opener === '#:';
      const slot = { ...(symbol.slot as Slot), ...(isAbove && { line: symbol.range.startLine }) };
      const ending = endingAt(fileLines, slot.line);
      const text = [slot.above ?? [], insertion.lines, slot.below ?? []]
        .flat()
        .map((line) => line + ending)
        .join('');
      return { ...insertion, symbol, edit: { line: slot.line, deleteLines: 0, text } };
    });
    for (const { candidate, edit } of await proven(parser, file, claims)) candidate.edit = edit;
  }
}

/** Turns a mistyped comment into the symbol's doc comment. */
export async function repairDelimiter(parser: SourceParser, candidate: Candidate): Promise<void> {
  const { file, symbol } = candidate.change.after;
  if (!symbol.nearMiss) return;
  const { line, text } = symbol.nearMiss;
  const edit = { line, deleteLines: 1, text: text + endingAt(linesOf(file.text), line) };
  const repaired = await provenDelimiter(parser, file, symbol, edit);
  if (!repaired) return;
  candidate.edit = edit;
  candidate.summary = certain(contentOf(repaired, file.language.id)?.summary ?? '');
}
