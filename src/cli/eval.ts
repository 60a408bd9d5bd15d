import { resolve } from 'node:path';
import { type Decoding, type ModelId, NO_ADAPTER, type WriteTask } from '../../model-runner/protocol.ts';
import { predict, storedPredictions } from '../eval/evaluate.ts';
import { type Row, readRows } from '../eval/rows.ts';
import { type EvalReport, score } from '../eval/score.ts';
import { withRunner } from './local/model.ts';
import { counted, printJson, printLines } from './terminal/output.ts';

interface Options {
  memory?: string;
  limit?: number;
  register: WriteTask['register'];
  model: ModelId;
  adapter?: string;
  decoding: Decoding;
  predictions?: string;
  format: 'text' | 'json';
}

const METRICS = [
  ['bleu', 'BLEU'],
  ['meteor', 'METEOR'],
  ['rougeL', 'ROUGE-L'],
  ['similarity', 'Similarity'],
] as const;

export async function run(file: string, options: Options): Promise<void> {
  const rows = await readRows(file, options.limit);
  const report =
    options.predictions === undefined
      ? await scoreModel(rows, options)
      : await score(rows, storedPredictions(rows, options.predictions));
  if (options.format === 'json') printJson(report);
  else printLines([`${counted(rows.length, 'row')}, with 95% intervals:`, ...scoreLines(report)]);
}

async function scoreModel(rows: Row[], { memory, register, model, adapter, decoding }: Options): Promise<EvalReport> {
  const remembered = memory ? await readRows(memory) : [];
  const weights = { model, decoding, adapter: adapter && adapter !== NO_ADAPTER ? resolve(adapter) : adapter };
  return withRunner(async (tools) =>
    score(rows, await predict({ ...tools, ...weights }, rows, remembered, register), tools.runner),
  );
}

function scoreLines({ scores, intervals }: EvalReport): string[] {
  return METRICS.flatMap(([metric, label]) => {
    const interval = intervals[metric]?.map((bound) => bound.toFixed(2)).join(' to ');
    return interval ? `${label.padEnd(12)}${scores[metric]?.toFixed(2)} (${interval})` : [];
  });
}
