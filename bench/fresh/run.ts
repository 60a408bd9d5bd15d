// Measures what `suggest` writes for symbols that are newer than the model. bench/README.md explains it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { withWorkspace } from '../../src/cli/local/workspace.ts';
import { explain } from '../../src/cli/terminal/failure.ts';
import { UserError } from '../../src/errors.ts';
import { digestOf } from '../../src/languages/identity.ts';
import { CACHE } from '../languages/cache.ts';
import { Round } from '../replay/round.ts';
import { printTables } from '../replay/score.ts';
import { readLabelsAmong } from '../replay/sheet.ts';
import { cloneIn, readList, readProjects } from './list.ts';
import { type Draw, mine } from './mine.ts';
import { type Play, play } from './play.ts';
import { tablesOf } from './score.ts';
import { LABELS, sheetOf } from './sheet.ts';
import type { TriedCommit } from './trial.ts';

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const roundOf = (name: string) => new Round<TriedCommit>(resolve(CACHE, 'fresh', name));
const keyFileOf = (name: string) => join(roundOf(name).folder, 'key.json');
const CLONES = ['--clones <folder>', 'holds a clone of each project, named OWNER+NAME'] as const;

function count(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(value);
}

function day(value: string): string {
  if (!/^\d{4}-\d\d-\d\d$/.test(value)) throw new InvalidArgumentError('Give it as YYYY-MM-DD.');
  return value;
}

async function printList(file: string, { clones, ...draw }: Draw & { clones: string }): Promise<void> {
  for (const project of readProjects(file)) {
    const { root: cwd } = await cloneIn(clones, project.repo, [project.commit]);
    const rows = await withWorkspace((workspace) => mine(workspace, project, draw), { cwd });
    for (const row of rows) console.log(JSON.stringify(row));
    console.error(
      `${project.repo}: ${rows.length} symbols of ${new Set(rows.map(({ commit }) => commit)).size} commits`,
    );
  }
}

function writeSheet(name: string, others: string[]): void {
  const rounds = [name, ...others].map(roundOf);
  const { sheet, key } = sheetOf(
    new Map(rounds.map((round) => [basename(round.folder), round.results().flatMap(({ trials }) => trials)])),
  );
  writeFileSync(keyFileOf(name), JSON.stringify(key, null, 1));
  writeFileSync(roundOf(name).sheetFile, sheet);
  console.log(roundOf(name).sheetFile);
}

const program = new Command('npm run bench:fresh --');
program
  .command('mine')
  .description('print a list of symbols, drawn from the histories of clones')
  .argument('[projects]', 'a YAML list of repo, commit and language', beside('projects.yaml'))
  .requiredOption(...CLONES)
  .option('--since <day>', 'the earliest day of a commit', day, '2025-06-01')
  .option('--each <n>', 'how many symbols from each project', count, 21)
  .option('--seed <text>', 'another gives another draw', '1')
  .action(printList);
program
  .command('play')
  .description('suggest comments for a list and write the sheet, or go on with a round that was stopped')
  .argument('<round>', 'a name for the results')
  .requiredOption(...CLONES)
  .option('--list <file>', 'the symbols, in JSON Lines', beside('symbols.jsonl'))
  .option('--projects <repo...>', 'only these')
  .option('--model <name>', 'as for `suggest`')
  .option('--all', 'as for `suggest`')
  .action(async (name: string, options: Omit<Play, 'list' | 'scratch'> & { list: string }) => {
    await play(roundOf(name), {
      ...options,
      list: readList(options.list),
      // The same for every round on these clones, so that an answer of the model's is paid for once.
      scratch: join(CACHE, 'fresh-scratch', digestOf([resolve(options.clones)])),
      onCommit({ commit, trials }, left) {
        const fates = trials.map(({ fate }) => fate).join(', ');
        console.error(`${trials[0]?.repo} ${commit.slice(0, 8)}: ${fates}; ${left} symbols left`);
      },
    });
    writeSheet(name, []);
  });
program
  .command('sheet')
  .description("write the sheet and its key into the first round's folder")
  .argument('<round>', 'its name')
  .argument('[others...]', 'rounds to compare it with, on the same sheet')
  .action(writeSheet);
program
  .command('score')
  .description("join a round's labels.yaml to its key, and print the figures")
  .argument('<round>', 'its name')
  .action((name: string) => {
    const keyFile = keyFileOf(name);
    if (!existsSync(keyFile)) throw new UserError(`There is no ${keyFile}.`, 'Run `play` or `sheet` first.');
    printTables(tablesOf(JSON.parse(readFileSync(keyFile, 'utf8')), readLabelsAmong(LABELS, roundOf(name).labelsFile)));
  });
await program.parseAsync().catch((error) => program.error(explain(error), { exitCode: 2 }));
