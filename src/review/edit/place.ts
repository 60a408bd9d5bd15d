import { renderComment } from '../../comments/index.ts';
import type { Tree } from '../../git/index.ts';
import type { Edit, Slot, SourceParser } from '../../languages/index.ts';
import { contentOf } from '../../memory/index.ts';
import type { Present } from '../assignments.ts';
import type { Composed } from '../compose.ts';
import { groupBy } from '../group-by.ts';
import { endingAt, linesOf } from './edits.ts';
import { type Claim, proven, provenDelimiter } from './prove.ts';

/** Renders each comment at its place, and returns the edits that were proven to change documentation alone. */
export async function place(parser: SourceParser, tree: Tree, comments: Composed[]): Promise<Map<Composed, Edit>> {
  const edits = new Map<Composed, Edit>();
  const rendered = comments.flatMap((comment) => {
    const { change, content, format } = comment;
    const { slot } = change.after.symbol;
    return slot ? { comment, change, lines: renderComment(content, format, slot.indent) } : [];
  });
  for (const { comment, edit } of await insert(parser, rendered)) edits.set(comment, edit);

  const elsewhere = comments.filter(({ change }) => !change.after.symbol.slot);
  for (const [sidecar, group] of groupBy(elsewhere, ({ change }) => change.after.file.language.sidecar)) {
    const requests = group.map(({ change: { after }, content }) => ({
      path: after.file.path,
      symbol: after.symbol,
      summary: content.summary,
    }));
    const placed = (await sidecar?.edits(tree, requests)) ?? [];
    group.forEach((comment, index) => {
      const edit = placed[index];
      if (edit) edits.set(comment, edit);
    });
  }
  return edits;
}

/** A comment's lines, for a symbol that has a slot. */
export interface Insertion {
  change: Present;
  lines: string[];
}

/** Those that are proven, each with its edit. */
export async function insert<I extends Insertion>(parser: SourceParser, insertions: I[]): Promise<(I & Claim)[]> {
  const kept: (I & Claim)[] = [];
  for (const [file, group] of groupBy(insertions, ({ change }) => change.after.file)) {
    const fileLines = linesOf(file.text);
    const claims = group.map((insertion) => {
      const { symbol } = insertion.change.after;
      const slot = symbol.slot as Slot;
      const ending = endingAt(fileLines, slot.line);
      const text = [slot.above ?? [], insertion.lines, slot.below ?? []]
        .flat()
        .map((line) => line + ending)
        .join('');
      return { ...insertion, symbol, edit: { line: slot.line, deleteLines: 0, text } };
    });
    kept.push(...(await proven(parser, file, claims)));
  }
  return kept;
}

/** The edit that turns a mistyped comment into the symbol's doc comment, and what that comment says. */
export async function repairDelimiter(
  parser: SourceParser,
  { after }: Present,
): Promise<{ edit: Edit; summary: string } | null> {
  const { file, symbol } = after;
  if (!symbol.nearMiss) return null;
  const { line, text } = symbol.nearMiss;
  const edit = { line, deleteLines: 1, text: text + endingAt(linesOf(file.text), line) };
  const repaired = await provenDelimiter(parser, file, symbol, edit);
  return repaired && { edit, summary: contentOf(repaired, file.language.id)?.summary ?? '' };
}
