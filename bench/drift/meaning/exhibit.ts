import { symbolChanges } from '../../../src/review/change/symbol-changes.ts';
import { excerptOf } from '../../../src/review/stale/meaning/model/excerpt.ts';
import { recodedNotes } from '../../../src/review/stale/meaning/notes.ts';
import { textOf } from '../../../src/review/stale/meaning/sentences.ts';
import { type Suspect, suspectOf } from '../../../src/review/stale/meaning/suspects.ts';
import { type Exhibit, parsed } from './mine.ts';

/** The exhibit as a review would see it. */
export async function suspectIn({ path, before, after, line }: Exhibit): Promise<Suspect | undefined> {
  const pairs = [{ oldPath: path, before: await parsed(path, before), after: await parsed(path, after) }];
  const notes = recodedNotes(pairs, symbolChanges(pairs)).find(
    ({ after: { view, span } }) => view.lineAt(span.start) === line,
  );
  return notes && suspectOf(notes);
}

/** Prints it for a reader who labels. */
export function show({ id, commit, path, sample, correction }: Exhibit, suspect: Suspect, lines: string[]): void {
  const diff = excerptOf(suspect)?.diff ?? '(a long change)';
  const written = correction === undefined ? [] : [`The author wrote: ${textOf({ sentence: correction })}`];
  console.log([`\n## ${id} ${sample} ${commit.slice(0, 8)} ${path}`, ...lines, ...written, diff].join('\n'));
}
