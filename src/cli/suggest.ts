import { isUnread } from '../review/change/unread.ts';
import { check, type SuggestReport, suggest, takenInBulk, unifiedPatch } from '../review/index.ts';
import { type EditedFile, editedFiles, PinnedTree, writeFiles } from './local/edited-files.ts';
import type { Overrides } from './local/settings.ts';
import { targetOf } from './local/target.ts';
import { withWorkspace } from './local/workspace.ts';
import { counted, inert, printJson, printLines, printPatch, skippedLines, unreadLine } from './terminal/output.ts';
import { rdjsonOf } from './terminal/rdjson.ts';
import { hunksOf } from './terminal/suggestions.ts';

interface Options extends Overrides {
  base?: string;
  all?: boolean;
  stale?: boolean;
  write?: boolean;
  format: 'text' | 'json' | 'patch' | 'rdjson';
}

export async function run(paths: string[], { base, all, stale, write, format, ...overrides }: Options): Promise<void> {
  const { report, files, head } = await withWorkspace(async (workspace) => {
    const { repository } = workspace;
    const head = new PinnedTree(repository);
    const target = { ...(await targetOf(repository, paths, base)), head };
    const report = await (stale ? check(workspace, target) : suggest(workspace, target, { all }));
    const files = await editedFiles(head, report.suggestions);
    if (write) await writeFiles(repository, files);
    return { report, files, head };
  }, overrides);
  if (format === 'json') printJson(report);
  else if (format === 'rdjson') printJson(await rdjsonOf(report, head));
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
  const edits = takenInBulk(suggestions).length;
  const total = `${counted(edits, 'suggestion')} in ${counted(files.length, 'file')}`;
  const applied = written ? `Applied ${total}.` : `${total}. Add --write to apply.`;
  const left = `${counted(suggestions.length - edits, 'stale comment')} to repair by hand.`;
  return [edits > 0 ? applied : [], edits < suggestions.length ? left : []].flat().join(' ');
}
