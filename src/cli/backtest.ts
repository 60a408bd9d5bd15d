import { access, constants, stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { UserError } from '../errors.ts';
import { backtest } from '../review/index.ts';
import { pageOf } from './backtest-report/page.ts';
import { ABOUT_SCORES, type BacktestReport, reportOf, scoreTables, silenceOf } from './backtest-report/scores.ts';
import { withWorkspace } from './local/workspace.ts';
import { colour, inert, printJson, printLines } from './terminal/output.ts';

interface Options {
  limit: number;
  html?: string;
  model?: string;
  format: 'text' | 'json';
}

export async function run({ limit, html, model, format }: Options): Promise<void> {
  if (html !== undefined) await checkWritable(html);
  const { commit, trials, project } = await withWorkspace(
    async (workspace) => ({
      ...(await backtest(workspace, limit)),
      project: basename(workspace.repository.root),
    }),
    { model },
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

/** Asked first, so that minutes of writing are not lost to a mistyped path. */
async function checkWritable(file: string): Promise<void> {
  const isFolder = (await stat(resolve(file)).catch(() => null))?.isDirectory();
  const hasFolder = await access(`${dirname(resolve(file))}/.`, constants.W_OK).then(
    () => true,
    () => false,
  );
  if (isFolder || !hasFolder)
    throw new UserError(`Cannot write "${file}".`, 'Name a file in a folder that you can write to.');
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
