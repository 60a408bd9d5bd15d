// Fits the discriminator, one command a stage. training/README.md explains them.
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { cloneIn, readProjects } from '../../bench/fresh/list.ts';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { withRunner } from '../../src/cli/local/model.ts';
import { withWorkspace } from '../../src/cli/local/workspace.ts';
import type { LanguageModel } from '../../src/model/index.ts';
import { localModel } from '../../src/model/local.ts';
import { TEXT_ONLY, weightsFile, weightsFor } from '../../src/review/verify/weights.ts';
import { reported } from '../reported.ts';
import { drawSamples } from './draw.ts';
import { fitWithoutProbes, fitWithProbes } from './fit.ts';
import { fitReferences } from './references.ts';
import { fitTables, labelTables } from './report.ts';
import { asByEndpoint, rowsOf } from './rows.ts';
import { readLabels, sheetOf } from './sheet.ts';
import { isSaved, readSamples, readWritten, save } from './store.ts';
import { writeSamples } from './write.ts';

const BATCH = 6;
const LIKELIHOODS = ['likelihood', 'weakest', 'total'];

function withModel(model: string | undefined, use: (model: LanguageModel) => Promise<void>): Promise<void> {
  return withRunner(({ runner }) => use(localModel(runner, { model })));
}

function ship(name: string, weights: object): Promise<void> {
  const short = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toPrecision(6)) : value);
  return writeWhole(weightsFile(name), `${JSON.stringify(weights, short)}\n`);
}

function print(name: string, tables: Record<string, object>): void {
  for (const [title, table] of Object.entries(tables)) {
    console.log(`\n${name}: ${title}`);
    console.table(table);
  }
}

const program = new Command('npm run discriminator --');
program
  .command('draw')
  .description('draw documented symbols from the projects, and fit the judge of references on them')
  .argument('<clones>', 'holds a clone of each project, named OWNER+NAME')
  .action(async (clones: string) => {
    for (const project of readProjects(fileURLToPath(new URL('projects.yaml', import.meta.url)))) {
      if (isSaved('samples', project.repo)) continue;
      const { root: cwd } = await cloneIn(clones, project.repo, [project.commit]);
      const samples = await withWorkspace((workspace) => drawSamples(workspace, project), { cwd });
      await save('samples', project.repo, samples);
      console.error(`${project.repo}: ${samples.length} symbols`);
    }
    await withModel(undefined, async (model) => ship('references', await fitReferences(model, readSamples())));
  });
program
  .command('write')
  .description("write and score sentences for the symbols, keeping the backbone's states")
  .argument('<model>', 'a backbone')
  .argument('<each>', 'how many symbols of each project', Number)
  .action((name: string, each: number) =>
    withModel(name, async (model) => {
      const due = readSamples().filter(({ id, rank }) => rank < each && !isSaved(name, id));
      while (due.length > 0) {
        for (const written of await writeSamples(model, due.splice(0, BATCH))) {
          await save(name, written.sample.id, written);
        }
        console.error(`${due.length} symbols left`);
      }
    }),
  );
program
  .command('sheet')
  .description('print the sentences that labels.yaml lacks, for a reader who adds a line `ID: LABEL` for each')
  .argument('<models...>', 'backbones')
  .action((names: string[]) => console.log(sheetOf(names.flatMap(readWritten), readLabels())));
program
  .command('fit')
  .description("fit a backbone's discriminator, ship it, and print how it does on projects that it has not seen")
  .argument('<model>', 'a backbone')
  .option('--endpoint', 'fit the two for endpoints instead, from the same sentences')
  .action((name: string, { endpoint }: { endpoint?: true }) =>
    withModel(name, async (model) => {
      const written = readWritten(name).map((one) => (endpoint ? asByEndpoint(one) : one));
      const rows = await rowsOf(model, written, readLabels());
      const fits = endpoint
        ? { endpoint: fitWithoutProbes(rows), [TEXT_ONLY]: fitWithoutProbes(rows, LIKELIHOODS) }
        : { [name]: fitWithProbes(rows) };
      print(name, labelTables(rows));
      for (const [fitted, { weights, scored }] of Object.entries(fits)) {
        // The threshold is chosen by a person, from these tables, and a new fit keeps it.
        const { minConfidence } = weightsFor(fitted);
        print(fitted, fitTables(scored, minConfidence));
        await ship(fitted, { minConfidence, ...weights });
      }
    }),
  );
await reported(async () => void (await program.parseAsync()));
