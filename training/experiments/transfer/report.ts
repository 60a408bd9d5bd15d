import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { endsSentence, oneLine } from '../../../model-runner/generation/sentence.ts';
import { Tokenizer } from '../../../model-runner/inference/tokenizer.ts';
import { bleu } from '../../../src/eval/bleu.ts';
import { intervalOf, mean } from '../../../src/eval/statistics.ts';
import { groupBy } from '../../../src/review/group-by.ts';
import type { Example } from '../../../src/tuning/example.ts';
import { fromLines } from '../../corpus/read.ts';
import { heatMap } from './heat-map.ts';

interface Result {
  arm: keyof typeof ARMS;
  pairs: number;
  seed: number;
  /** Of each validation row. */
  losses: number[];
  /** Tokens, by the row's id. */
  summaries: Record<string, number[]>;
}

const ARMS = {
  untuned: 'The backbone',
  source: 'The source model',
  none: 'No transfer',
  heads: 'The chosen heads',
  random: 'Heads at random',
  whole: 'The whole source',
};

const command = new Command('npm run transfer-report --')
  .description("Scores an experiment's runs so far, and writes heads.svg and predictions.jsonl into its folder.")
  .argument('[folder]', "the experiment's", 'training/runs/transfer')
  .parse();
const folder: string = command.processedArgs[0];
if (!existsSync(join(folder, 'results'))) command.error(`${folder} holds no results. Run experiment.py first.`);

const readJson = async (...path: string[]) => JSON.parse(await readFile(join(folder, ...path), 'utf8'));
const tokenizer = await Tokenizer.load((await readJson('data', 'examples.json')).backbone);
const files = (await readdir(join(folder, 'results'))).filter((name) => name.endsWith('.json'));
const results: Result[] = await Promise.all(files.sort().map((name) => readJson('results', name)));
const rows = fromLines<Example>(await readFile(join(folder, 'data', 'solidity-test.jsonl')))
  .filter(({ id }) => results[0]?.summaries[id])
  .map(asRow);

const order = Object.keys(ARMS);
results.sort((a, b) => (b.pairs || Infinity) - (a.pairs || Infinity) || order.indexOf(a.arm) - order.indexOf(b.arm));
const lines = [...groupBy(results, ({ arm }) => arm).values()].map((runs) => {
  const { arm, pairs } = runs[0] as Result;
  const unaided = results.filter((other) => other.arm === 'none').slice(0, runs.length);
  const figures = (valuesOf: (runs: Result[]) => number[], digits: number) => [
    mean(valuesOf(runs)).toFixed(digits),
    arm === 'none' || unaided.length === 0 ? '' : change(valuesOf(runs), valuesOf(unaided), digits),
  ];
  return [ARMS[arm], pairs, ...figures(lossByRow, 3), ...figures(bleuByRow, 1)];
});
const head = 'Start|Pairs|Validation loss|Less no transfer|Test BLEU|Less no transfer'.split('|');
for (const cells of [head, head.map(() => '---'), ...lines]) console.log(`| ${cells.join(' | ')} |`);

await writeFile(join(folder, 'predictions.jsonl'), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
if (existsSync(join(folder, 'heads.json'))) {
  await writeFile(join(folder, 'heads.svg'), heatMap(await readJson('heads.json')));
}

/** As `docwren eval --predictions` reads it. */
function asRow({ id, tokens, prompt, segments }: Example) {
  const code = tokenizer.decode(tokens.slice(prompt - 1 - segments.length, prompt));
  const predictions = results.map((run) => [nameOf(run), oneLine(firstSentence(run.summaries[id] ?? []))]);
  const summary = oneLine(tokenizer.decode(tokens.slice(prompt)));
  return { id, language: 'solidity', code, summary, predictions: Object.fromEntries(predictions) };
}

function nameOf({ arm, pairs, seed }: Result): string {
  return `${arm}-${pairs}-${seed}`;
}

/** Ends where the runner would end it. */
function firstSentence(tokens: number[]): string {
  const pieces = tokens.map((token) => tokenizer.decode([token]));
  const end = pieces.findIndex((piece, at) => endsSentence(pieces.slice(0, at).join(''), piece));
  return tokenizer.decode(end < 0 ? tokens : tokens.slice(0, end));
}

/** Each row's, as the mean over these runs. */
function bleuByRow(runs: Result[]): number[] {
  return rows.map(({ summary, predictions }) => mean(runs.map((run) => bleu(predictions[nameOf(run)], [summary]))));
}

function lossByRow(runs: Result[]): number[] {
  return (runs[0] as Result).losses.map((_, at) => mean(runs.map(({ losses }) => losses[at] as number)));
}

function change(ours: number[], theirs: number[], digits: number): string {
  const differences = ours.map((value, at) => value - (theirs[at] as number));
  const [low, high] = intervalOf(differences).map((bound) => bound.toFixed(digits));
  return `${mean(differences).toFixed(digits)} (${low} to ${high})`;
}
