import { resolve } from 'node:path';
import type { Settings } from '../config/index.ts';
import { predict, storedPredictions } from '../eval/evaluate.ts';
import { type Row, readRows } from '../eval/rows.ts';
import { type EvalReport, score } from '../eval/score.ts';
import { openModel } from '../model/index.ts';
import type { Register } from '../review/write/prompt.ts';
import { withRunner } from './local/model.ts';
import { counted, printJson, printLines } from './terminal/output.ts';

interface Options {
  memory?: string;
  limit?: number;
  register: Register;
  model?: string;
  adapter?: string;
  decoding: Settings['decoding'];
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

async function scoreModel(
  rows: Row[],
  { memory, register, model: named, adapter, decoding }: Options,
): Promise<EvalReport> {
  const remembered = memory ? await readRows(memory) : [];
  const adapterFor = async () => (adapter && adapter !== 'none' ? { file: resolve(adapter), discount: 0 } : null);
  return withRunner(async ({ runner, onProgress, onNotice }) => {
    const model = openModel(runner, { model: named, onNotice });
    const writer = { model, adapterFor, register, onProgress, settings: { decoding } };
    return score(rows, await predict(writer, rows, remembered), runner);
  });
}

function scoreLines({ scores, intervals }: EvalReport): string[] {
  return METRICS.flatMap(([metric, label]) => {
    const interval = intervals[metric]?.map((bound) => bound.toFixed(2)).join(' to ');
    return interval ? `${label.padEnd(12)}${scores[metric]?.toFixed(2)} (${interval})` : [];
  });
}
