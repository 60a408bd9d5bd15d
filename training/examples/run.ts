import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { RunnerError } from '../../model-runner/errors.ts';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import { MODEL_IDS, type ModelId } from '../../model-runner/protocol.ts';
import { readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { obtainSourceFiles } from '../../model-runner/weights/source-files.ts';
import { PROMPT_VERSION } from '../../model-runner/writing/prompt.ts';
import { withRunner } from '../../src/cli/local/workspace.ts';
import { homeFolder } from '../../src/config/index.ts';
import { UserError } from '../../src/errors.ts';
import { FORMAT_VERSION as CORPUS_VERSION, DEFAULT_FOLDER } from '../corpus/row.ts';
import { buildExamples, type Recipe } from './build.ts';
import { FORMAT_VERSION } from './example.ts';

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

try {
  const shippable = (await describeCorpus(options.corpus)).shippable === true;
  const made = await withRunner(async ({ runner, onProgress }) => {
    const { source } = (await readShippedGraph(options.model, 'rotated')).manifest;
    const backbone = await obtainSourceFiles(source, readModelSettings(homeFolder('cache'), process.env, onProgress));
    const tools = { runner, tokenizer: await Tokenizer.load(backbone), log: console.error };
    const build = (split: Recipe['split']) => buildExamples({ ...options, split, count: options[split] }, tools);
    return { backbone, validation: await build('validation'), train: await build('train') };
  });
  console.log(JSON.stringify({ version: FORMAT_VERSION, promptVersion: PROMPT_VERSION, shippable, ...made }));
} catch (error) {
  if (!(error instanceof UserError || error instanceof RunnerError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}

async function describeCorpus(folder: string): Promise<{ shippable?: boolean }> {
  const file = join(folder, 'corpus.json');
  if (folder === DEFAULT_FOLDER && !existsSync(file)) {
    // It reports the projects that it could not fetch, and leaves a corpus of the rest.
    spawnSync('npm', ['run', '--silent', 'corpus'], { stdio: ['ignore', process.stderr, process.stderr] });
  }
  const description = existsSync(file) ? JSON.parse(await readFile(file, 'utf8')) : null;
  if (description?.version === CORPUS_VERSION) return description;
  throw new UserError(`${folder} holds no corpus of version ${CORPUS_VERSION}.`, 'Run `npm run corpus`.');
}
