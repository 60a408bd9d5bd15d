import { diffArrays, FILE_HEADERS_ONLY, formatPatch, structuredPatch } from 'diff';
import type { Edit, LineRange } from '../../languages/index.ts';

/** Each line with its ending. */
export function linesOf(text: string): string[] {
  return text === '' ? [] : text.split(/(?<=\n)/);
}

/** The ending for a line put in before `line`: that of its neighbours, so a file of mixed endings keeps its pattern. */
export function endingAt(lines: string[], line: number): string {
  const neighbour = [lines[line - 1], lines[line - 2]].find((text) => text?.endsWith('\n'));
  return neighbour?.endsWith('\r\n') ? '\r\n' : '\n';
}

/** The least edit that puts `lines`, which have no endings, in place of a range. Those that stay keep their endings. */
export function replacing(text: string, { startLine, endLine }: LineRange, lines: string[]): Edit {
  const all = linesOf(text);
  const old = all.slice(startLine - 1, endLine);
  const ending = endingAt(all, startLine);
  const isSame = (a: string, b: string) => a.replace(/\r?\n$/, '') === b.replace(/\r?\n$/, '');
  const changes = diffArrays(old, lines, { comparator: isSame });
  const takeKept = (change = changes[0]) => (change && !change.added && !change.removed ? change.count : 0);
  const [above, below] = [takeKept(), takeKept(changes.at(-1))];
  let read = 0;
  const written = changes.flatMap(({ added, removed, value, count }) => {
    if (added) return value.map((line) => line + ending);
    read += count;
    return removed ? [] : old.slice(read - count, read);
  });
  const kept = written.slice(above, written.length - below);
  return { line: startLine + above, deleteLines: old.length - above - below, text: kept.join('') };
}

/** Whether two edits replace a line in common, or one inserts among the lines that the other replaces. */
export function overlap(a: Edit, b: Edit): boolean {
  return a.line < b.line + b.deleteLines && b.line < a.line + a.deleteLines;
}

/** Applies edits whose lines refer to the original text. Insertions at one line keep their order. */
export function applyEdits(text: string, edits: Edit[]): string {
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const lines = linesOf(text.slice(mark.length));
  const pieces = [mark];
  let next = 0;
  for (const edit of edits.toSorted((a, b) => a.line - b.line || a.deleteLines - b.deleteLines)) {
    pieces.push(lines.slice(next, edit.line - 1).join(''), edit.text);
    next = edit.line - 1 + edit.deleteLines;
  }
  return pieces.join('') + lines.slice(next).join('');
}

/** The edits as a patch that `git apply` takes. `text` is null for a file that does not exist yet. */
export function unifiedPatch(path: string, text: string | null, edits: Edit[]): string {
  const before = text ?? '';
  const patch = structuredPatch(
    text === null ? '/dev/null' : `a/${path}`,
    `b/${path}`,
    before,
    applyEdits(before, edits),
    undefined,
    undefined,
    { context: 3 },
  );
  return formatPatch(patch, FILE_HEADERS_ONLY);
}
