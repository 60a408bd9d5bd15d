// Replays public projects' commits as pull requests, and scores what the App posts. bench/README.md explains it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { parse } from 'yaml';
import { openRunner } from '../../model-runner/client.ts';
import { explain } from '../../src/cli/terminal/failure.ts';
import { homeFolder } from '../../src/config/index.ts';
import { settingsSchema } from '../../src/config/schema.ts';
import { STYLE_CATALOGUE } from '../../src/review/settings.ts';
import { ScriptedWriter } from '../../test/support/scripted-writer.ts';
import { CACHE } from '../languages/cache.ts';
import { cloneOf, readProjects, replayableCommits } from './projects.ts';
import { Round, type Terms } from './round.ts';
import { printTables, tablesOf } from './score.ts';
import { readLabels, sheetOf } from './sheet.ts';

const PROJECTS = readProjects();
const roundOf = (name: string) => new Round(join(CACHE, 'replay', name));

function amount(value: string): number {
  if (!(Number(value) >= 0)) throw new InvalidArgumentError('Give a number, 0 or more.');
  return Number(value);
}

async function play(round: Round, { commits, projects, ...terms }: Terms & { commits: number; projects?: string[] }) {
  const { model: backbone } = settingsSchema(STYLE_CATALOGUE).parse(parse(terms.settings) ?? {});
  await round.begin(terms);
  const [{ Stage }, { Replay }] = await Promise.all([import('./stage.ts'), import('./replay.ts')]);
  const { DOCWREN_RUNNER_URL: url, DOCWREN_RUNNER_TOKEN: token } = process.env;
  const model = terms.model ? openRunner({ home: homeFolder('cache'), url, token }) : new ScriptedWriter();
  // A model that cannot run stops the round here, and is not recorded as every commit's crash.
  await model.embed({ role: 'code', texts: ['ready'] });
  await model.prepare({ model: backbone });
  const stage = await Stage.start(model);
  try {
    for (const project of PROJECTS.filter(({ repo }) => projects?.includes(repo) ?? true)) {
      const { repo } = project;
      const clone = await cloneOf(project);
      const all = await replayableCommits(clone, project);
      const chosen = all.slice(terms.offset, terms.offset + commits);
      console.error(`${repo}: ${chosen.length} of ${all.length} commits`);
      const replay = await Replay.of(stage, clone, terms.settings);
      // Oldest first, so that the App has never held anything later than the commit under review.
      for (const commit of chosen.reverse().filter((commit) => !round.has(commit))) {
        const { rows, faults } = await replay.commit(commit);
        await round.save({ version: 1, repo, commit, rows, faults });
        const posted = rows.filter(({ fate }) => fate === 'posted').length;
        const trouble = faults.map(({ kind, detail }) => `; ${kind}: ${detail}`).join('');
        console.error(`  ${commit.slice(0, 8)} ${posted} posted of ${rows.length}${trouble}`);
      }
    }
  } finally {
    await stage.stop();
    await model.close();
  }
}

const program = new Command('npm run bench:replay --');
program
  .command('play')
  .description('replay commits, or go on with a round that was stopped')
  .argument('<round>', 'a name for the results', roundOf)
  .option('--offset <n>', "how many of each project's newest commits to pass over", amount, 0)
  .option('--commits <n>', 'how many to replay in each', amount, 25)
  .addOption(new Option('--projects <repo...>', 'only these').choices(PROJECTS.map(({ repo }) => repo)))
  .option('--settings <yaml>', 'the text of .github/docwren.yml', '')
  .option('--no-model', 'write a stock sentence, to see the selection alone')
  .action(play);
program
  .command('sheet')
  .description('write the sheet for a reader to label')
  .argument('<round>', 'its name', roundOf)
  .option('--from <confidence>', 'add what was declined at this confidence or more', amount, Number.POSITIVE_INFINITY)
  .action((round: Round, { from }) => {
    writeFileSync(round.sheetFile, sheetOf(round.results(), from));
    console.log(round.sheetFile);
  });
program
  .command('score')
  .description('print the figures, and exit with 1 if there was a fault')
  .argument('<round>', 'its name', roundOf)
  .action((round: Round) => {
    const results = round.results();
    printTables(tablesOf(results, readLabels(round.labelsFile)));
    if (results.some(({ faults }) => faults.length > 0)) process.exitCode = 1;
  });
await program.parseAsync().catch((error) => program.error(explain(error), { exitCode: 2 }));
