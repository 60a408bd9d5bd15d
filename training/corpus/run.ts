import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { UserError } from '../../src/errors.ts';
import { reported } from '../reported.ts';
import { type BuildOptions, buildCorpus } from './build.ts';
import { countsTable } from './counts.ts';
import { DEFAULT_FOLDER } from './row.ts';

const options = new Command('npm run corpus --')
  .description('Builds the training corpus. A run that was stopped goes on from where it was.')
  .option('--manifest <file>', 'the projects to mine', fileURLToPath(new URL('manifest.yaml', import.meta.url)))
  .addOption(new Option('--data <folder>', 'the public data sets').env('DOCWREN_BENCHMARKS').makeOptionMandatory())
  .option('--out <folder>', 'where the corpus goes', DEFAULT_FOLDER)
  .option('--restricted', 'also take data sets whose terms do not allow shipping the weights', false)
  .parse()
  .opts<Omit<BuildOptions, 'log'>>();

await reported(async () => {
  const corpus = await buildCorpus({ ...options, log: console.error });
  console.log(`${countsTable(corpus)}\n\nThe corpus is in ${options.out}.`);
  if (corpus.failures.length > 0) {
    const repos = corpus.failures.map(({ repo }) => repo).join(', ');
    throw new UserError(`It lacks ${repos}.`, 'The reasons are in corpus.json. Run it again to try only those.');
  }
});
