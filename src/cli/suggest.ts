import { linesOf, type SuggestReport, suggest, unifiedPatch } from '../review/index.ts';
import { type EditedFile, editedFiles, PinnedTree, writeFiles } from './local/edited-files.ts';
import { targetOf } from './local/target.ts';
import { withWorkspace } from './local/workspace.ts';
import { counted, printJson, printLines, skippedLines } from './terminal/output.ts';
import { suggestionLines } from './terminal/suggestions.ts';

interface Options {
  base?: string;
  all?: boolean;
  write?: boolean;
  format: 'text' | 'json' | 'patch';
}

export async function run(paths: string[], { base, all, write, format }: Options): Promise<void> {
  const { report, files } = await withWorkspace(async (workspace) => {
    const { repository } = workspace;
    const head = new PinnedTree(repository);
    const report = await suggest(workspace, { ...(await targetOf(repository, paths, base)), head }, { all });
    const files = await editedFiles(head, report.suggestions);
    if (write) await writeFiles(repository, files);
    return { report, files };
  });
  if (format === 'json') printJson(report);
  else if (format === 'patch')
    process.stdout.write(files.map(({ path, text, edits }) => unifiedPatch(path, text, edits)).join(''));
  else printLines(textOf(report, files, write));
}

function textOf({ suggestions, skipped }: SuggestReport, files: EditedFile[], written?: boolean): string[] {
  const lines = new Map(files.map(({ path, text }) => [path, linesOf(text ?? '')]));
  const total = `${counted(suggestions.length, 'suggestion')} in ${counted(files.length, 'file')}`;
  const closing = written ? `Applied ${total}.` : `${total}. Add --write to apply.`;
  return [
    ...suggestions.flatMap((suggestion) =>
      suggestionLines(suggestion, lines.get(suggestion.edit?.path ?? suggestion.path) ?? []),
    ),
    ...skippedLines(skipped),
    suggestions.length > 0 ? closing : 'Nothing to suggest.',
  ];
}
