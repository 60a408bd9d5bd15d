import { code, prose } from '../../github/markdown.ts';
import { isUnread } from '../../review/change/unread.ts';
import { colour, inert, skippedLines, unreadLine } from '../terminal/output.ts';
import { type CoverageReport, headlineOf, tablesOf } from './tally.ts';

export function textOf(report: CoverageReport, list: boolean): string[] {
  const named = (list ? report.symbols : []).map(({ path, line, symbol, state, detail }) => {
    const note = detail ? `${state}: ${detail}` : state;
    return `${colour.bold(inert(`${path}:${line}`))} ${colour.cyan(inert(symbol))} ${colour.dim(inert(`(${note})`))}`;
  });
  const tables = tablesOf(report, inert);
  const width = tables.flat().reduce((widest, [name = '']) => Math.max(widest, name.length), 0);
  const aligned = tables.map((table) =>
    table.map(([name = '', ...cells], at) =>
      (at === 0 ? colour.bold : String)(name.padEnd(width) + cells.map((cell) => cell.padStart(12)).join('')),
    ),
  );
  const hint = !list && report.symbols.length > 0 ? ' Add --list to name them.' : '';
  return [...parted([named, ...aligned]), ...skippedLines(report.skipped), headlineOf(report.total) + hint];
}

export function markdownOf(report: CoverageReport, list: boolean): string[] {
  const row = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const tables = tablesOf(report, (name) => code(name).replaceAll('|', '\\|')).map(([heading = [], ...body]) =>
    [heading, heading.map((_, at) => (at === 0 ? '---' : '---:')), ...body].map(row),
  );
  const named = (list ? report.symbols : []).map(
    ({ path, line, symbol, state, detail }) =>
      `- ${code(`${path}:${line}`)} ${code(symbol)}: ${state}.${detail ? ` ${prose(detail)}` : ''}`,
  );
  const unread = report.skipped.filter(isUnread).map((one) => `- ${prose(unreadLine(one))}`);
  return parted([[`**${headlineOf(report.total)}**`], ...tables, [...named, ...unread]]).slice(0, -1);
}

function parted(blocks: string[][]): string[] {
  return blocks.flatMap((lines) => (lines.length > 0 ? [...lines, ''] : []));
}
