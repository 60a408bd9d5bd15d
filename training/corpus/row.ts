import { join } from 'node:path';
import envPaths from 'env-paths';

export type { CorpusRow, DescribedField } from '../../src/tuning/pairs/row.ts';

/** Stands in `corpus.json`, beside the rows. */
export const FORMAT_VERSION = 2;

/** Holds `train.jsonl.gz`, `validation.jsonl.gz`, `test.jsonl.gz` and `corpus.json`. */
export const DEFAULT_FOLDER = envPaths('docwren-corpus', { suffix: '' }).cache;

export const SPLITS = ['train', 'validation', 'test'] as const;
export type Split = (typeof SPLITS)[number];

export function rowsFile(folder: string, split: Split): string {
  return join(folder, `${split}.jsonl.gz`);
}
