import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run as shell } from '../languages/shell.ts';
import { withScratch } from '../languages/tools.ts';
import { spreadOf } from './figures.ts';
import { preparedModels } from './models.ts';
import { plotOf } from './plot.ts';
import { measure } from './proc.ts';
import type { Common } from './run.ts';
import { drawn, pythonSources, type SourceText } from './sources.ts';

const REPEATS = 3;

/** Each repository is a draw of files from the same Python packages, in one commit, so only its size differs. */
export async function run({ lines, plot, clock }: Common & { lines: string[]; plot?: string }) {
  const sources = drawn(await pythonSources(() => true), ({ repo, path }) => `${repo} ${path}`);
  const models = await preparedModels();
  const sizes = [];
  for (const wanted of lines) {
    sizes.push(await withScratch((folder) => measureSize(folder, take(sources, Number(wanted)), models, clock)));
  }
  console.table(sizes);
  if (plot) writeFileSync(plot, plotOf(sizes, clock));
  return { sizes, help: await medianOf(async () => (await measure('.', ['--help']))[clock]) };
}

function take(sources: SourceText[], wanted: number): { files: SourceText[]; lines: number } {
  let lines = 0;
  const end = sources.findIndex(({ text }) => {
    lines += text.split('\n').length - 1;
    return lines >= wanted;
  });
  if (end < 0) throw new Error(`The packages have only ${lines} lines.`);
  return { files: sources.slice(0, end + 1), lines };
}

async function measureSize(
  folder: string,
  { files, lines }: ReturnType<typeof take>,
  models: object,
  clock: Common['clock'],
) {
  const root = join(folder, 'repository');
  const paths = files.map(({ repo, path, text }) => {
    const file = join(root, repo, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  });
  const git = (...args: string[]) =>
    shell('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@localhost', '-c', 'gc.auto=0', ...args], {
      cwd: root,
    });
  await git('init', '--quiet');
  await git('add', '--all');
  await git('commit', '--quiet', '--message=All');

  const home = { DOCWREN_HOME: join(folder, 'home') };
  const index = () => measure(root, ['index', '--format', 'json'], { ...home, ...models });
  const first = await index();
  const afterCommit = await medianOf(async (at) => {
    appendFileSync(paths[at] as string, `\n\ndef added():\n    """Return the number ${at}."""\n    return ${at}\n`);
    await git('commit', '--quiet', '--all', '--message=One function');
    return (await index())[clock];
  });
  appendFileSync(paths[0] as string, '\n# Nothing to document.\n');
  // There are no models there, so the command would fail if it loaded one.
  const withoutModels = { ...home, DOCWREN_MODELS: folder };
  const idle = await medianOf(async () => (await measure(root, ['suggest', '--base', 'HEAD'], withoutModels))[clock]);
  const { comments } = JSON.parse(first.output);
  const { cliMb, runnerMb } = first;
  return {
    lines,
    files: files.length,
    comments,
    first: first[clock],
    afterCommit,
    nothingToDocument: idle,
    cliMb,
    runnerMb,
  };
}

async function medianOf(once: (at: number) => Promise<number>): Promise<number> {
  const values: number[] = [];
  while (values.length < REPEATS) values.push(await once(values.length));
  return spreadOf(values).median;
}
