import { basename } from 'node:path';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { coverage } from '../review/index.ts';
import { markdownOf, textOf } from './coverage-report/lines.ts';
import { pageOf } from './coverage-report/page.ts';
import { reportOf } from './coverage-report/tally.ts';
import { checkWritable } from './html/page.ts';
import { targetOf } from './local/target.ts';
import { withWorkspace } from './local/workspace.ts';
import { inert, printJson, printLines } from './terminal/output.ts';

const UNDER_THE_GATE = 1;

interface Options {
  base?: string;
  config?: string;
  list?: boolean;
  failUnder?: number;
  html?: string;
  format: 'text' | 'json' | 'markdown';
}

export async function run(paths: string[], { base, config, list = false, failUnder, html, format }: Options) {
  if (html !== undefined) await checkWritable(html);
  const { report, project } = await withWorkspace(
    async (workspace) => {
      const { repository } = workspace;
      const within = paths.length === 0 && base === undefined ? [repository.root] : paths;
      const counts = await coverage(workspace, await targetOf(repository, within, base));
      return { report: reportOf(counts), project: basename(repository.root) };
    },
    { config },
  );
  if (html !== undefined) await writeWhole(html, pageOf(report, project));
  if (format === 'json') printJson(report);
  else if (format === 'markdown') printLines(markdownOf(report, list));
  else printLines([...textOf(report, list), ...(html === undefined ? [] : [`Wrote ${inert(html)}.`])]);

  const { documented, stale, missing } = report.total;
  if (failUnder !== undefined && (100 * documented) / (documented + stale + missing) < failUnder) {
    process.stderr.write(`Coverage is under ${failUnder}%.\n`);
    process.exitCode = UNDER_THE_GATE;
  }
}
