import { groupBy, type SummaryReport, type SymbolSummary, summarize } from '../review/index.ts';
import { targetOf } from './local/target.ts';
import { withWorkspace } from './local/workspace.ts';
import { colour, inert, printJson, printLines, skippedLines } from './terminal/output.ts';

const MARKS: Record<SymbolSummary['change'], string> = {
  added: colour.green('added   '),
  changed: colour.yellow('changed '),
  removed: colour.red('removed '),
  renamed: colour.yellow('renamed '),
  moved: colour.yellow('moved   '),
  present: '',
};

export async function run(paths: string[], options: { base?: string; format: 'text' | 'json' }): Promise<void> {
  const report = await withWorkspace(async (workspace) =>
    summarize(workspace, await targetOf(workspace.repository, paths, options.base)),
  );
  if (options.format === 'json') printJson(report);
  else printLines(textOf(report));
}

function textOf({ symbols, schema, skipped }: SummaryReport): string[] {
  const files = [...groupBy(symbols, ({ path }) => path)].flatMap(([path, group]) => [
    colour.bold(inert(path)),
    ...group.flatMap(symbolLines),
    '',
  ]);
  const effects = schema.map(({ path, line, text }) => `  ${inert(text)} ${colour.dim(inert(`(${path}:${line})`))}`);
  const body = [...files, ...(effects.length > 0 ? [colour.bold('Schema'), ...effects, ''] : [])];
  return [...(body.length > 0 ? body : ['No symbols changed.']), ...skippedLines(skipped)];
}

function symbolLines({ change, path, symbol, summary, signature, previous, sql }: SymbolSummary): string[] {
  const notes = [
    ...(previous && previous.path !== path ? [`from ${previous.path}`] : []),
    ...(previous && previous.signature !== signature ? [`was ${previous.signature}`, `now ${signature}`] : []),
    ...sql.map((text) => `SQL: ${text}`),
  ];
  return [
    `  ${MARKS[change]}${colour.cyan(inert(symbol))}${summary ? `: ${inert(summary)}` : ''}`,
    ...notes.map((note) => colour.dim(`      ${inert(note)}`)),
  ];
}
