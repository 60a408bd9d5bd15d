import type { Comment, MinedFile } from './mine.ts';
import type { Source } from './sources.ts';

/** A remembered comment and where to see it. */
export interface Entry extends Comment {
  path: string;
  line: number;
  /** The commit that brought the comment, as far as the history read can tell. */
  commit: string;
  /** False when only history holds it. */
  live: boolean;
  /** Given when it comes from another repository. */
  repository?: string;
}

export interface MinedSource {
  source: Source;
  file: MinedFile;
}

/**
 * Every live comment, and the last comment of each symbol that has since gone. Earlier wordings of a live comment are
 * left out: someone changed them, often because they had become false.
 */
export function entriesOf(mined: MinedSource[]): Entry[] {
  const entries = new Map<string, Entry>();
  const names = new Set<string>();
  const summaries = new Set<string>();
  for (const { source, file } of mined) {
    const { path, commit, live } = source;
    for (const [comment, line] of file.comments) {
      const identity = `${path}\0${comment.key}\0${comment.summary}`;
      const known = entries.get(identity);
      // Sources run from new to old, so this sighting is the earliest so far.
      if (known) Object.assign(known, { commit, line });
      else if (live || !(names.has(comment.name) || summaries.has(comment.summary))) {
        entries.set(identity, { ...comment, path, line, commit, live });
        names.add(comment.name);
        summaries.add(comment.summary);
      }
    }
  }
  return [...entries.values()];
}
