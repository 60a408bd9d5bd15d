import { isUnread } from '../review/change/unread.ts';
import { check, type SuggestReport, suggest, unifiedPatch } from '../review/index.ts';
import { type EditedFile, editedFiles, PinnedTree, writeFiles } from './local/edited-files.ts';
import { targetOf } from './local/target.ts';
import { withWorkspace } from './local/workspace.ts';
import { counted, inert, printJson, printLines, printPatch, skippedLines, unreadLine } from './terminal/output.ts';
import { hunksOf } from './terminal/suggestions.ts';

interface Options {
  base?: string;
  all?: boolean;
  stale?: boolean;
  write?: boolean;
  model?: string;
  format: 'text' | 'json' | 'patch';
}

export async function run(paths: string[], { base, all, stale, write, model, format }: Options): Promise<void> {
  const { report, files, head } = await withWorkspace(
    async (workspace) => {
      const { repository } = workspace;
      const head = new PinnedTree(repository);
      const target = { ...(await targetOf(repository, paths, base)), head };
      const report = await (stale ? check(workspace, target) : suggest(workspace, target, { all }));
      const files = await editedFiles(head, report.suggestions);
      if (write) await writeFiles(repository, files);
      return { report, files, head };
    },
    { model },
  );
  if (format === 'json') printJson(report);
  else if (format === 'patch') {
    printPatch(files.map(({ path, text, edits }) => unifiedPatch(path, text, edits)).join(''));
    for (const one of report.skipped.filter(isUnread)) process.stderr.write(`${inert(unreadLine(one))}\n`);
  } else {
    const hunks = await hunksOf(report.suggestions, head);
    printLines([...hunks, ...skippedLines(report.skipped), closingOf(report, files, write)]);
  }
}

function closingOf({ suggestions, skipped }: SuggestReport, files: EditedFile[], written?: boolean): string {
  const hint = skipped.some(({ reason }) => reason === 'unsure')
    ? ' Add --all to see what the model was unsure of.'
    : '';
  if (suggestions.length === 0) return `Nothing to suggest.${hint}`;
  const edits = suggestions.filter(({ edit }) => edit).length;
  const total = `${counted(edits, 'suggestion')} in ${counted(files.length, 'file')}`;
  const applied = written ? `Applied ${total}.` : `${total}. Add --write to apply.`;
  const left = `${counted(suggestions.length - edits, 'stale comment')} to repair by hand.`;
  return [edits > 0 ? applied : [], edits < suggestions.length ? left : []].flat().join(' ');
}
