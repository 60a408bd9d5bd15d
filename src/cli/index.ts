// `docwren index`. The commands are listed in program.ts.
import { WorkingTree } from '../git/index.ts';
import type { ConventionRow } from '../memory/conventions/index.ts';
import { Memory, type Workspace } from '../memory/index.ts';
import { withWorkspace } from './local/workspace.ts';
import { colour, counted, inert, printJson, printLines } from './terminal/output.ts';

export async function run({ format, config }: { config?: string; format: 'text' | 'json' }): Promise<void> {
  const report = await withWorkspace(index, { startsEarly: true, config });
  if (format === 'json') return printJson(report);
  const { commit, shallow, files, comments, fromHistory, conventions } = report;
  printLines([
    `Remembered ${counted(comments, 'comment')} from ${counted(files, 'file')} as of ${commit.slice(0, 7)}, ${fromHistory} of them from history.`,
    ...(shallow
      ? [colour.yellow('This clone is shallow. Run `git fetch --unshallow` to learn from its whole history.')]
      : []),
    ...conventions.flatMap(conventionLines),
  ]);
}

async function index(workspace: Workspace) {
  const { repository } = workspace;
  const commit = await repository.head();
  const memory = await Memory.index(workspace, commit);
  return {
    version: 1,
    commit,
    shallow: await repository.isShallow(),
    files: memory.liveFiles.length,
    parsed: memory.parsed,
    comments: memory.entries.length,
    fromHistory: memory.entries.filter(({ live }) => !live).length,
    conventions: (await memory.conventions(new WorkingTree(repository))).describe(),
  };
}

function conventionLines(row: ConventionRow): string[] {
  const fact = (label: string, value: string, source?: string) =>
    `  ${label.padEnd(11)}${value}${source ? colour.dim(inert(` (${source})`)) : ''}`;
  return [
    '',
    colour.bold(row.folder === '.' ? row.language : `${row.language} in ${inert(row.folder)}/`),
    fact('style', `${row.style} ${row.opener}`, row.from.style),
    fact('mood', row.mood, row.from.mood),
    fact('width', String(row.width), row.from.width),
    fact('sections', row.sections.join(', ') || 'the summary alone', row.from.sections),
    ...(row.documents.length > 0 ? [fact('documents', row.documents.join(', '))] : []),
    ...(row.skips.length > 0 ? [fact('leaves', row.skips.join(', '))] : []),
    ...(row.english
      ? []
      : [
          colour.yellow(
            '  These comments are not in English, so docwren stays silent here unless `nonEnglish` is set.',
          ),
        ]),
  ];
}
