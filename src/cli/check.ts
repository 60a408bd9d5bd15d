import type { Runner } from '../../model-runner/protocol.ts';
import { Repository, WorkingTree } from '../git/index.ts';
import { SourceParser } from '../languages/index.ts';
import type { SuggestReport } from '../review/report.ts';
import { loadSettings } from '../review/settings.ts';
// Not from `review/index.ts`: a pre-commit hook should not wait for the writer and the memory to load.
import { check } from '../review/stale/index.ts';
import { PinnedTree } from './local/edited-files.ts';
import { withRunner } from './local/model.ts';
import { targetOf } from './local/target.ts';
import { annotationLines } from './terminal/annotations.ts';
import { counted, printJson, printLines, skippedLines } from './terminal/output.ts';
import { sarifOf } from './terminal/sarif.ts';
import { hunksOf } from './terminal/suggestions.ts';

const FOUND_SOMETHING = 1;

interface Options {
  base?: string;
  structureOnly?: boolean;
  format: 'text' | 'json' | 'sarif' | 'github';
}

export async function run(paths: string[], { base, structureOnly, format }: Options): Promise<void> {
  const repository = await Repository.open(process.cwd());
  const settings = await loadSettings(new WorkingTree(repository));
  const head = new PinnedTree(repository);
  const parser = new SourceParser();
  try {
    const target = { ...(await targetOf(repository, paths, base)), head };
    const checkWith = (runner?: Runner) => check({ repository, settings, parser }, target, runner);
    const report =
      structureOnly || settings.meaning === 'off'
        ? await checkWith()
        : await withRunner(({ runner }) => checkWith(runner));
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
