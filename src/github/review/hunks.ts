/** A line of the new file that the diff shows, and so one that can take a comment. */
export interface DiffLine {
  isAdded: boolean;
  /** Lines of one stretch follow each other in the diff, with no hunk header or deleted line between them. */
  stretch: number;
}

/** By line number, from the `patch` that GitHub gives for a file. */
export function diffLines(patch: string): Map<number, DiffLine> {
  const lines = new Map<number, DiffLine>();
  let next = 0;
  let stretch = 0;
  for (const row of patch.split('\n')) {
    const header = /^@@ -[\d,]+ \+(\d+)/.exec(row);
    if (header) next = Number(header[1]);
    if (header || row.startsWith('-')) stretch++;
    else if (row.startsWith('+') || row.startsWith(' ')) lines.set(next++, { isAdded: row.startsWith('+'), stretch });
  }
  return lines;
}
