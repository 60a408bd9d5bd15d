import { writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { openRunner } from '../../model-runner/client.ts';
import { STYLE_IDS, type StyleId } from '../../src/comments/types.ts';
import { homeFolder } from '../../src/config/home.ts';
import { LANGUAGES } from '../../src/languages/index.ts';
import { CACHE } from './cache.ts';
import { JUDGES } from './judges/index.ts';
import { modelRow, placementRow, type Row, table } from './report.ts';
import { MissingTool } from './shell.ts';
import { Trial } from './trial.ts';
import type { Judge, Project } from './types.ts';

/** A few are dropped for naming something foreign, and 30 must remain. */
const MODEL_SYMBOLS = 42;

interface Options {
  model?: boolean;
  path?: string;
  style?: StyleId;
}

const command = new Command('bench:languages')
  .description("Strips real projects' doc comments, writes them back, and has each language's own tools judge.")
  .argument('[names...]', 'languages or projects; all by default')
  .option('--model', `judge ${MODEL_SYMBOLS} comments a project from the real model, and save them`)
  .option('--path <folder>', "judge this folder instead of the language's pinned projects")
  .addOption(new Option('--style <style>', "the folder's doc style").choices(STYLE_IDS))
  .parse();
const options = command.opts<Options>();

const rows: Row[] = [];
for (const [judge, project] of choose(command.args, options)) {
  console.error(`${judge.language}: ${project.name}`);
  try {
    rows.push(await judgeProject(judge, project));
  } catch (error) {
    const problem = error instanceof MissingTool ? `not judged, as ${error.message}` : String(error);
    rows.push({ project: project.name, cells: { Language: judge.language }, failures: [problem] });
  }
}
console.log(table(rows));
for (const { project, failures } of rows) for (const failure of failures) console.log(`FAILED ${project}: ${failure}`);
console.log(`\nThe copies and full results are in ${join(CACHE, 'runs')}.`);
process.exitCode = rows.some(({ failures }) => failures.length > 0) ? 1 : 0;

function choose(names: string[], { path, style }: Options): [Judge, Project][] {
  const all = JUDGES.flatMap((judge) => judge.projects.map((project): [Judge, Project] => [judge, project]));
  const isNamed = (name: string, [judge, project]: [Judge, Project]) => [judge.language, project.name].includes(name);
  const unknown = names.find((name) => !all.some((pair) => isNamed(name, pair)));
  if (unknown) command.error(`"${unknown}" is not one of ${[...new Set(JUDGES.map((j) => j.language))].join(', ')}.`);
  if (!path) return all.filter((pair) => names.length === 0 || names.some((name) => isNamed(name, pair)));

  const judge = JUDGES.find(({ language }) => language === names[0]);
  const language = LANGUAGES.find(({ id }) => id === names[0]);
  if (!judge || !language || names.length > 1) return command.error('With --path, name exactly one language.');
  const project: Project = {
    name: basename(resolve(path)),
    source: { path: resolve(path) },
    include: language.extensions.map((extension) => `**/*${extension}`),
    support: ['**'],
    style: style ?? (language.styles[0] as StyleId),
  };
  return [[judge, project]];
}

async function judgeProject(judge: Judge, project: Project): Promise<Row> {
  const folder = join(CACHE, 'runs', `${judge.language}-${project.name}`);
  const save = (name: string, result: object) => writeFile(join(folder, name), JSON.stringify(result, null, 1));
  const trial = await Trial.open(judge, project, folder);
  if (options.model) {
    const model = openRunner({
      home: homeFolder('cache'),
      url: process.env.DOCWREN_RUNNER_URL,
      token: process.env.DOCWREN_RUNNER_TOKEN,
    });
    const { patch, ...verdict } = await trial.askModel(model, MODEL_SYMBOLS).finally(() => model.close());
    await writeFile(join(folder, 'model.patch'), patch);
    await save('model.json', verdict);
    return modelRow(judge, project, verdict);
  }
  const { agreed, missed, unparsed } = trial.recognition;
  const result = {
    recognition: { agreed: agreed.length, missed, unparsed },
    rewritten: await trial.rewrite(),
    filled: await trial.fillGaps(),
    sabotage: await trial.sabotage(),
  };
  await save('placement.json', result);
  return placementRow(judge, project, result);
}
