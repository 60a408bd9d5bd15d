import type { FileDiff } from './git-store.ts';

export interface Anchored {
  path: string;
  body: string;
  line?: number;
  side?: string;
  start_line?: number;
  start_side?: string;
}

export const MAX_BODY = 65_536;
export const TOO_LONG = 'Body is too long (maximum is 65536 characters)';

/** GitHub's reason for refusing a review comment, or null. It reads hunk headers alone, unlike the product. */
export function faultInAnchor(comment: Anchored, files: FileDiff[]): string | null {
  const { line, side = 'RIGHT', start_line: start, start_side: startSide } = comment;
  const file = files.find(({ filename }) => filename === comment.path);
  if (comment.body.length > MAX_BODY) return TOO_LONG;
  if (!file) return 'Pull request review thread path is invalid';
  if (!file.patch) return 'Pull request review thread path diff too large';
  const hunk = hunkAt(file.patch, side, line);
  if (hunk < 0) {
    return "Pull request review thread line must be part of the diff and Pull request review thread diff hunk can't be blank";
  }
  if (start === undefined) return null;
  if (start >= Number(line)) return 'Pull request review thread start line must precede the end line.';
  if (hunkAt(file.patch, startSide, start) === hunk) return null;
  return 'Pull request review thread start line must be part of the same hunk as the line.';
}

function hunkAt(patch: string, side: string | undefined, line = 0): number {
  return [...patch.matchAll(/(?:^|\n)@@ -(?<LEFT>[\d,]+) \+(?<RIGHT>[\d,]+) @@/g)].findIndex(({ groups }) => {
    const [first = Number.NaN, count = 1] = groups?.[side ?? '']?.split(',').map(Number) ?? [];
    return first <= line && line < first + count;
  });
}

/** Whether the diff shows a deleted line between two lines of the new file. */
export function spansDeletion(patch: string, start: number, end: number): boolean {
  let next = 0;
  return patch.split('\n').some((row) => {
    if (row.startsWith('@@')) next = Number(/\+(\d+)/.exec(row)?.[1]);
    else if (/^[ +]/.test(row)) next++;
    return row.startsWith('-') && start < next && next <= end;
  });
}
