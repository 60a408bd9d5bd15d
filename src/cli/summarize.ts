import { summaryText } from '../github/summary.ts';
import { type Line, type Part, pageOf, type SummaryReport, summarize } from '../review/index.ts';
import type { Overrides } from './local/settings.ts';
import { targetOf } from './local/target.ts';
import { withWorkspace } from './local/workspace.ts';
import { colour, inert, printJson, printLines, skippedLines } from './terminal/output.ts';

interface Options extends Overrides {
  base?: string;
  structureOnly?: boolean;
  format: 'text' | 'json' | 'markdown';
}

const MODEL_MARK = '†';

export async function run(paths: string[], { base, structureOnly, format, ...overrides }: Options): Promise<void> {
  const report = await withWorkspace(
    async (workspace) => summarize(workspace, await targetOf(workspace.repository, paths, base), { structureOnly }),
    overrides,
  );
  if (format === 'json') printJson(report);
  else printLines(format === 'markdown' ? summaryText(report).split('\n').map(inert) : textOf(report));
}

/** A terminal cannot fold, so every line is printed. */
function textOf(report: SummaryReport): string[] {
  const { lead, sections } = pageOf(report);
  const hasProse = report.symbols.some(({ source }) => source === 'model');
  // The list of files shows those that were passed over by choice.
  const listed = new Set(report.files.map(({ path }) => path));
  const skipped = report.skipped.filter(
    ({ path, reason }) => !listed.has(path) || !/^(?:test|generated)$/.test(reason),
  );
  return [
    ...lead.flatMap((line) => [lineText(line), '']),
    ...sections.flatMap(({ title, shown, folded }) => [
      colour.bold(title),
      ...[...shown, ...folded].map((line) => `  ${lineText(line)}`),
      '',
    ]),
    ...(sections.length === 0 ? ['Nothing changed.'] : []),
    ...(hasProse ? [colour.dim(`${MODEL_MARK} Written by a model, and may be wrong.`)] : []),
    ...skippedLines(skipped),
  ];
}

/** A terminal has no links, so a line that is about one place ends with it. */
function lineText(line: Line): string {
  const anchors = line.flatMap((part) => (typeof part === 'object' && 'at' in part && part.at) || []);
  const [first] = anchors;
  const subjects = line.slice(0, line.includes(': ') ? line.indexOf(': ') : undefined);
  if (!first || subjects.filter((part) => typeof part === 'object' && 'at' in part).length > 1)
    return line.map(partText).join('');
  const parts = line.filter((part) => typeof part === 'string' || !('aside' in part));
  return [...parts, { aside: `${first.path}:${first.line ?? 1}` }].map(partText).join('');
}

function partText(part: Part): string {
  if (typeof part === 'string') return part;
  if ('strong' in part) return colour.red(part.strong);
  if ('aside' in part) return colour.dim(`  (${inert(part.aside)})`);
  if ('words' in part) return part.isModel ? `${colour.italic(inert(part.words))} ${MODEL_MARK}` : inert(part.words);
  return part.at ? colour.cyan(inert(part.code)) : `\`${inert(part.code)}\``;
}
