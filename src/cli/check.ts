import { Repository } from '../git/index.ts';
import { SourceParser } from '../languages/index.ts';
import { type SuggestReport, takenInBulk } from '../review/report.ts';
// Not from `review/index.ts`: a pre-commit hook should not wait for the writer and the memory to load.
import { check } from '../review/stale/index.ts';
import { asksModel } from '../review/stale/meaning/index.ts';
import type { Judge } from '../review/stale/meaning/model/index.ts';
import { PinnedTree } from './local/edited-files.ts';
import { settingsOf } from './local/settings.ts';
import { stagedTargetOf, targetOf } from './local/target.ts';
import { annotationLines } from './terminal/annotations.ts';
import { codeQualityOf } from './terminal/code-quality.ts';
import { counted, printJson, printLines, skippedLines } from './terminal/output.ts';
import { rdjsonOf } from './terminal/rdjson.ts';
import { sarifOf } from './terminal/sarif.ts';
import { hunksOf } from './terminal/suggestions.ts';

const FOUND_SOMETHING = 1;

interface Options {
  base?: string;
  config?: string;
  model?: string;
  staged?: boolean;
  structureOnly?: boolean;
  format: 'text' | 'json' | 'sarif' | 'github' | 'rdjson' | 'gitlab';
}

export async function run(paths: string[], options: Options): Promise<void> {
  const { base, config, model, staged, structureOnly, format } = options;
  const repository = await Repository.open(process.cwd());
  const target = staged
    ? await stagedTargetOf(repository, paths, base)
    : { ...(await targetOf(repository, paths, base)), head: new PinnedTree(repository) };
  const { head } = target;
  const settings = await settingsOf(head, { config });
  const parser = new SourceParser();
  try {
    const checked = (judge?: Judge) => check({ repository, settings, parser }, target, { structureOnly, judge });
    const report =
      !structureOnly && asksModel(settings.meaning, target.isChange)
        ? await (await import('./local/workspace.ts')).withWorkspace((own) => checked({ ...own, settings }), {
            config,
            model,
          })
        : await checked();
    if (report.suggestions.length > 0) process.exitCode = FOUND_SOMETHING;
    const closing = closingOf(report, staged === true && base === undefined);
    if (format === 'json') printJson(report);
    else if (format === 'sarif') printJson(sarifOf(report));
    else if (format === 'rdjson') printJson(await rdjsonOf(report, head));
    else if (format === 'gitlab') printJson(codeQualityOf(report));
    else if (format === 'github') printLines([...annotationLines(report), closing]);
    else printLines([...(await hunksOf(report.suggestions, head)), ...skippedLines(report.skipped), closing]);
  } finally {
    await parser.close();
  }
}

function closingOf({ suggestions }: SuggestReport, isCommit: boolean): string {
  if (suggestions.length === 0) return 'No stale comments found.';
  const repairs = takenInBulk(suggestions).length;
  const command = isCommit
    ? '`docwren suggest --stale --write --base HEAD`'
    : '`docwren suggest --stale --write`, given the same paths or base,';
  const remedy = repairs > 0 ? ` ${command} repairs ${repairs}.` : '';
  return `${counted(suggestions.length, 'stale comment')}.${remedy}`;
}
