import { basename } from 'node:path';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { UserError } from '../errors.ts';
import { backtest } from '../review/index.ts';
import { pageOf } from './backtest-report/page.ts';
import { ABOUT_SCORES, type BacktestReport, reportOf, scoreTables, silenceOf } from './backtest-report/scores.ts';
import { checkWritable } from './html/page.ts';
import type { Overrides } from './local/settings.ts';
import { withWorkspace } from './local/workspace.ts';
import { colour, inert, printJson, printLines } from './terminal/output.ts';

interface Options extends Overrides {
  limit: number;
  html?: string;
  format: 'text' | 'json';
}

export async function run({ limit, html, format, ...overrides }: Options): Promise<void> {
  if (html !== undefined) await checkWritable(html);
  const { commit, trials, project } = await withWorkspace(
    async (workspace) => ({
      ...(await backtest(workspace, limit)),
      project: basename(workspace.repository.root),
    }),
    overrides,
  );
  if (trials.length === 0) {
    throw new UserError(
      'HEAD has no documented public function to hide.',
      'Commit some, or set `private: true` to include private ones.',
    );
  }
  const report = reportOf(commit, trials);
  if (html !== undefined) await writeWhole(html, pageOf(report, project));
  if (format === 'json') printJson(report);
  else printLines([...textOf(report), ...(html === undefined ? [] : [`Wrote ${inert(html)}.`])]);
}

function textOf(report: BacktestReport): string[] {
  const rows = report.rows.flatMap(({ path, line, symbol, original, written, confidence, silent }) => [
    `${colour.bold(inert(`${path}:${line}`))} ${colour.cyan(inert(symbol))} ${colour.dim(`(confidence ${confidence.toFixed(2)}${silent ? `, kept back: ${silent}` : ''})`)}`,
    `  author   ${inert(original)}`,
    (silent ? colour.dim : colour.green)(`  docwren  ${inert(written)}`.trimEnd()),
    '',
  ]);
  const tables = scoreTables(report).flatMap((table) => [
    ...table.map((cells, at) =>
      (at === 0 ? colour.bold : String)(
        cells
          .map((cell) => cell.padEnd(18))
          .join('')
          .trimEnd(),
      ),
    ),
    '',
  ]);
  return [...rows, ...tables, colour.dim(ABOUT_SCORES), silenceOf(report)];
}
