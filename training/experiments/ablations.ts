// Scores the ablated adapters on the same rows, each beside the whole method. training/README.md says how to train them.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { meteor } from '../../src/eval/meteor.ts';
import { rougeL } from '../../src/eval/rouge.ts';
import type { Row } from '../../src/eval/rows.ts';
import { intervalOf, mean } from '../../src/eval/statistics.ts';

const NO_ADAPTER = 'none';

interface Result {
  row: Row;
  prediction: string;
  docwren: number;
  copy: number;
}

const command = new Command('npm run bench:ablations --')
  .argument('<rows>', "the corpus's validation rows")
  .argument('<folder>', 'holds <config>.safetensors for the three 135M configs, and keeps the results')
  .option('--per-project <n>', 'rows to draw from each project', '12')
  .parse();
const [rows, folder] = command.args as [string, string];

const whole = run('135m', 'own');
const variants = {
  'whole method': whole,
  'untuned backbone': run(NO_ADAPTER, 'own'),
  'no reference': run('135m-no-reference', 'none'),
  'no PinAttention': run('135m-no-discriminator', 'own'),
};

const shown = (values: number[]) => {
  const [low, high] = intervalOf(values).map((bound) => bound.toFixed(1));
  return `${mean(values).toFixed(1)} (${low} to ${high})`;
};
const bleuColumns = (scores: number[]) => ({
  BLEU: shown(scores),
  'against the whole, paired': shown(scores.map((score, at) => score - (whole[at] as Result).docwren)),
});
const columns = (results: Result[]) => {
  const by = (metric: typeof meteor) => mean(results.map(({ prediction, row }) => metric(prediction, [row.summary])));
  return {
    ...bleuColumns(results.map(({ docwren }) => docwren)),
    METEOR: by(meteor).toFixed(1),
    'ROUGE-L': by(rougeL).toFixed(1),
  };
};
console.log(`${whole.length} rows:`);
console.table({
  ...Object.fromEntries(Object.entries(variants).map(([name, results]) => [name, columns(results)])),
  'reference copied': bleuColumns(whole.map(({ copy }) => copy)),
});

function run(config: string, memory: 'own' | 'none'): Result[] {
  const { perProject } = command.opts();
  const file = join(folder, `${config}-${perProject}.jsonl`);
  const adapter = config === NO_ADAPTER ? config : join(folder, `${config}.safetensors`);
  const draw = [rows, '--per-project', perProject, '--memory', memory, '--save', file];
  const args = ['--import', 'tsx', 'bench/summaries.ts', ...draw, '--', '--model', '135m', '--adapter', adapter];
  if (!existsSync(file)) execFileSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
