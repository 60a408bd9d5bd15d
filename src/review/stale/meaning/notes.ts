import { diffArrays } from 'diff';
import { firstFrom } from '../../../languages/engine/syntax-tree.ts';
import type { CodeSymbol } from '../../../languages/index.ts';
import type { FilePair } from '../../change/read-files.ts';
import type { SymbolChange } from '../../change/symbol-changes.ts';
import { SourceView, type Span } from '../source-view.ts';

/** A remark speaks of this many lines below it at most. */
const MAX_REMARK_LINES = 8;

/** A comment, and the code that it speaks of. */
export interface Note {
  view: SourceView;
  span: Span;
  /** The symbol whose doc comment it is. Null for a remark: a comment on a statement, a field or a constant. */
  symbol: CodeSymbol | null;
  /** Whole lines, without comments. */
  code: string;
  firstLine: number;
}

/** Every comment of a file that has code to speak of. */
export function notesOf(view: SourceView): Note[] {
  return [...view.file.parsed.symbols.flatMap((symbol) => docOf(view, symbol) ?? []), ...remarksOf(view)];
}

/** The comments of both versions whose code a change altered. */
export function recodedNotes(pairs: FilePair[], changes: SymbolChange[]): { before: Note; after: Note }[] {
  const docs = changes.map(({ before, after }) =>
    before && after && before.symbol.digest !== after.symbol.digest
      ? [before, after].map(({ file, symbol }) => docOf(SourceView.of(file), symbol))
      : [],
  );
  const remarks = pairs.flatMap(({ before, after }) =>
    before && after ? paired(remarksOf(SourceView.of(before)), remarksOf(SourceView.of(after))) : [],
  );
  const bare = ({ code }: Note) => code.replace(/\s+/g, '');
  return [...docs, ...remarks].flatMap(([before, after]) =>
    before && after && bare(before) !== bare(after) ? { before, after } : [],
  );
}

function docOf(view: SourceView, symbol: CodeSymbol): Note | null {
  const span = view.docOf(symbol);
  if (!span || symbol.traits.includes('syntax-error')) return null;
  return { view, span, symbol, code: view.codeOf(symbol), firstLine: symbol.range.startLine };
}

/** A remark speaks of the line that it ends, or else of those below it, up to a gap, a comment or the block's end. */
function remarksOf(view: SourceView): Note[] {
  const docs = view.file.parsed.symbols.flatMap((symbol) => view.docOf(symbol) ?? []).sort((a, b) => a.start - b.start);

  const indentOf = (line: number) => view.codeAt(line).search(/\S/);
  const endsLine = ({ start }: Span) => indentOf(view.lineAt(start)) >= 0;
  // A comment at the end of a line is its own, even when another follows below.
  const passages = view.passages.flatMap((passage) => {
    const end = view.lineStart(view.lineAt(passage.start) + 1);
    return endsLine(passage) && end < passage.end && !view.text.startsWith('/*', passage.start)
      ? [
          { start: passage.start, end: end - 1 },
          { start: end, end: passage.end },
        ]
      : [passage];
  });
  return passages.flatMap((span) => {
    if ((docs[firstFrom(docs, span.end) - 1]?.end ?? 0) > span.start) return [];
    const firstLine = endsLine(span) ? view.lineAt(span.start) : view.lineAt(span.end - 1) + 1;
    const indent = indentOf(firstLine);
    if (indent < 0) return [];
    let end = firstLine + 1;
    while (!endsLine(span) && end < firstLine + MAX_REMARK_LINES && indentOf(end) >= indent) end++;
    return {
      view,
      span,
      symbol: null,
      firstLine,
      code: view.code.slice(view.lineStart(firstLine), view.lineStart(end)),
    };
  });
}

/** Remarks with the same words, in order, and between those the ones that were reworded one for one. */
function paired(old: Note[], now: Note[]): [Note | undefined, Note | undefined][] {
  const wordsOf = (notes: Note[]) =>
    notes.map(({ view, span }) => view.text.slice(span.start, span.end).replace(/\s+/g, ' '));
  const parts = diffArrays(wordsOf(old), wordsOf(now), { maxEditLength: 1000 }) ?? [];
  let [from, to] = [0, 0];
  return parts.flatMap(({ added, removed, count }, at) => {
    const isReworded = added && parts[at - 1]?.removed && parts[at - 1]?.count === count;
    const [first, heir] = [isReworded ? from - count : from, to];
    if (!added) from += count;
    if (!removed) to += count;
    if (removed || (added && !isReworded)) return [];
    return Array.from({ length: count }, (_, index): [Note | undefined, Note | undefined] => [
      old[first + index],
      now[heir + index],
    ]);
  });
}
