import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from 'diff';
import type { Edit } from '../../languages/index.ts';

/** Each line with its ending. */
export function linesOf(text: string): string[] {
  return text === '' ? [] : text.split(/(?<=\n)/);
}

/** The ending for a line put in before `line`: that of its neighbours, so a file of mixed endings keeps its pattern. */
export function endingAt(lines: string[], line: number): string {
  const neighbour = [lines[line - 1], lines[line - 2]].find((text) => text?.endsWith('\n'));
  return neighbour?.endsWith('\r\n') ? '\r\n' : '\n';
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
