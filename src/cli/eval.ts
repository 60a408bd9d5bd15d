import { resolve } from 'node:path';
import type { ModelId, WriteTask } from '../../model-runner/protocol.ts';
import { predict, score, storedPredictions } from '../eval/evaluate.ts';
import { readRows } from '../eval/rows.ts';
import { withRunner } from './local/workspace.ts';
import { counted, printJson, printLines } from './terminal/output.ts';

interface Options {
  memory?: string;
  limit?: number;
  register: WriteTask['register'];
  model: ModelId;
  adapter?: string;
  predictions?: string;
  format: 'text' | 'json';
}

export async function run(file: string, options: Options): Promise<void> {
  const rows = await readRows(file, options.limit);
  const memory = options.memory ? await readRows(options.memory) : [];
  const weights = { model: options.model, adapter: options.adapter && resolve(options.adapter) };
  const predictions =
    options.predictions === undefined
      ? await withRunner((tools) => predict({ ...tools, ...weights }, rows, memory, options.register))
      : storedPredictions(rows, options.predictions);
  const report = score(rows, predictions);
  const { bleu, rougeL } = report.scores;
  if (options.format === 'json') printJson(report);
  else printLines([`${counted(rows.length, 'row')}: BLEU ${bleu.toFixed(2)}, ROUGE-L ${rougeL.toFixed(2)}`]);
}
