import { Repository, WorkingTree } from '../git/index.ts';
import { SourceParser } from '../languages/index.ts';
import { check, loadSettings, type SuggestReport } from '../review/index.ts';
import { PinnedTree } from './local/edited-files.ts';
import { targetOf } from './local/target.ts';
import { annotationLines } from './terminal/annotations.ts';
import { counted, printJson, printLines, skippedLines } from './terminal/output.ts';
import { sarifOf } from './terminal/sarif.ts';
import { hunksOf } from './terminal/suggestions.ts';

const FOUND_SOMETHING = 1;

interface Options {
  base?: string;
  format: 'text' | 'json' | 'sarif' | 'github';
}

export async function run(paths: string[], { base, format }: Options): Promise<void> {
  const repository = await Repository.open(process.cwd());
  const settings = await loadSettings(new WorkingTree(repository));
  const head = new PinnedTree(repository);
  const parser = new SourceParser();
  try {
    const report = await check(
      { repository, settings, parser },
      { ...(await targetOf(repository, paths, base)), head },
    );
    if (report.suggestions.length > 0) process.exitCode = FOUND_SOMETHING;
    if (format === 'json') printJson(report);
    else if (format === 'sarif') printJson(sarifOf(report));
    else if (format === 'github') printLines([...annotationLines(report), closingOf(report)]);
    else printLines([...(await hunksOf(report.suggestions, head)), ...skippedLines(report.skipped), closingOf(report)]);
  } finally {
    await parser.close();
  }
}

function closingOf({ suggestions }: SuggestReport): string {
  if (suggestions.length === 0) return 'No stale comments found.';
  const repairs = suggestions.filter(({ edit }) => edit).length;
  const remedy =
    repairs > 0 ? ` \`docwren suggest --stale --write\`, given the same paths or base, repairs ${repairs}.` : '';
  return `${counted(suggestions.length, 'stale comment')}.${remedy}`;
}
