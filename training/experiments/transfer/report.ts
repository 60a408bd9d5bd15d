import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { endsSentence, oneLine } from '../../../model-runner/generation/sentence.ts';
import { Tokenizer } from '../../../model-runner/inference/tokenizer.ts';
import { bleu } from '../../../src/eval/bleu.ts';
import { meteor } from '../../../src/eval/meteor.ts';
import { rougeL } from '../../../src/eval/rouge.ts';
import { intervalOf, mean } from '../../../src/eval/statistics.ts';
import { groupBy } from '../../../src/review/group-by.ts';
import type { Example } from '../../../src/tuning/example.ts';
import { fromLines } from '../../corpus/read.ts';
import { heatMap } from './heat-map.ts';

interface Result {
  arm: keyof typeof ARMS;
  pairs: number;
  seed: number;
  loss: number;
  /** Tokens, by the row's id. */
  summaries: Record<string, number[]>;
}

const ARMS = {
  untuned: 'The backbone',
  source: 'The source model',
  none: 'No transfer',
  everything: 'Everything transferred',
  random: 'Heads at random',
  f1: 'Heads by F1',
  'f1-unweighted': 'Heads by F1, no weights',
};

const command = new Command('npm run transfer-report --')
  .description("Scores an experiment's runs so far, and writes heads.svg and predictions.jsonl into its folder.")
  .argument('[folder]', "the experiment's", 'training/runs/transfer')
  .parse();
const folder: string = command.processedArgs[0];
if (!existsSync(join(folder, 'results'))) command.error(`${folder} holds no results. Run experiment.py first.`);

const readJson = async (...path: string[]) => JSON.parse(await readFile(join(folder, ...path), 'utf8'));
const { target } = await readJson('plan.json');
const tokenizer = await Tokenizer.load((await readJson('data', 'examples.json')).backbone);
const files = (await readdir(join(folder, 'results'))).filter((name) => name.endsWith('.json'));
const results: Result[] = await Promise.all(files.sort().map((name) => readJson('results', name)));
const rows = fromLines<Example>(await readFile(join(folder, 'data', `${target}-test.jsonl`)))
  .filter(({ id }) => results[0]?.summaries[id])
  .map(asRow);

const order = Object.keys(ARMS);
results.sort((a, b) => (b.pairs || Infinity) - (a.pairs || Infinity) || order.indexOf(a.arm) - order.indexOf(b.arm));
const lines = [...groupBy(results, ({ arm, pairs }) => `${arm} ${pairs}`).values()].map((runs) => {
  const { arm, pairs } = runs[0] as Result;
  const unaided = results.filter((other) => other.arm === 'none' && other.pairs === pairs);
  const source = results.filter((other) => other.arm === 'source');
  return [
    ARMS[arm],
    pairs || '',
    ...[bleu, rougeL, meteor].map((metric) => shown(byRow(runs, metric))),
    pairs ? runs.map((run) => mean(byRow([run], bleu)).toFixed(1)).join(', ') : '',
    pairs && arm !== 'none' ? gain(runs, unaided.slice(0, runs.length)) : '',
    pairs ? gain(runs, source) : '',
    mean(runs.map(({ loss }) => loss)).toFixed(3),
  ];
});
const head = 'Run|Pairs|BLEU|ROUGE-L|METEOR|BLEU by seed|Over no transfer|Over the source|Validation loss'.split('|');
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
  return { id, language: target, code, summary, predictions: Object.fromEntries(predictions) };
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

/** Each row's score, as the mean over these runs. */
function byRow(runs: Result[], metric: typeof bleu): number[] {
  return rows.map(({ summary, predictions }) => mean(runs.map((run) => metric(predictions[nameOf(run)], [summary]))));
}

function gain(runs: Result[], rivals: Result[]): string {
  const theirs = byRow(rivals, bleu);
  return shown(byRow(runs, bleu).map((value, at) => value - (theirs[at] as number)));
}

function shown(values: number[]): string {
  const [low, high] = intervalOf(values).map((bound) => bound.toFixed(1));
  return `${mean(values).toFixed(1)} (${low} to ${high})`;
}
