import { Command, InvalidArgumentError, Option } from 'commander';
import { MODEL_IDS, type ModelId } from '../../model-runner/protocol.ts';
import { withRunner } from '../../src/cli/local/model.ts';
import { PROMPT_VERSION } from '../../src/review/write/prompt.ts';
import { encodingOf, FORMAT_VERSION } from '../../src/tuning/example.ts';
import { obtainCorpus } from '../corpus/read.ts';
import { DEFAULT_FOLDER } from '../corpus/row.ts';
import { reported } from '../reported.ts';
import { obtainPrepared } from './backbone.ts';
import { buildExamples, type Recipe } from './build.ts';

const atLeast = (least: number) => (text: string) => {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  return Number(text);
};

const options = new Command('npm run examples --')
  .description("Turns corpus rows into the writer's token ids, and prints where they and the backbone are, as JSON.")
  .requiredOption('--train <n>', 'how many examples to train on', atLeast(1))
  .requiredOption('--validation <n>', 'how many to validate on', atLeast(1))
  .option('--seed <n>', 'of the order and the references', atLeast(0), 1)
  .option('--no-references', 'recall nothing')
  .option('--corpus <folder>', 'what `npm run corpus` wrote; the default one is built if absent', DEFAULT_FOLDER)
  .addOption(new Option('--model <model>', 'the backbone').choices(MODEL_IDS).default('360m'))
  .parse()
  .opts<Omit<Recipe, 'split' | 'count'> & Record<Recipe['split'], number> & { model: ModelId }>();

await reported(async () => {
  const { shippable } = await obtainCorpus(options.corpus);
  const made = await withRunner(async ({ runner }) => {
    const backbone = await obtainPrepared(options.model);
    const tools = { runner, encoding: await encodingOf(options.model, backbone), log: console.error };
    const build = (split: Recipe['split']) => buildExamples({ ...options, split, count: options[split] }, tools);
    return { backbone, validation: await build('validation'), train: await build('train') };
  });
  console.log(JSON.stringify({ version: FORMAT_VERSION, promptVersion: PROMPT_VERSION, shippable, ...made }));
});
