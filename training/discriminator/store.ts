// What the stages leave for each other. Each piece is a file of its own, so that any stage can stop and go on.
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CACHE } from '../../bench/languages/cache.ts';
import { writeWhole } from '../../model-runner/write-whole.ts';
import type { Draft, Field, Wording } from '../../src/review/candidate.ts';

/** A documented symbol, with its own comment hidden from recall. */
export interface Sample {
  id: string;
  repo: string;
  /** Its place in its project's draw. */
  rank: number;
  draft: Draft;
  /** The first sentence of the author's comment. */
  author: string;
  fields: Field[];
}

/** The model's own text from the product's plan, or with every recalled reference; or a text that it was given. */
export type Origin = 'own' | 'all-references' | 'author' | 'neighbour' | 'flipped' | 'invented';

export type Sentence = Wording & { origin: Origin; field: Field | null };

export interface Written {
  sample: Sample;
  sentences: Sentence[];
}

export const FOLDER = join(CACHE, 'discriminator');

const fileOf = (stage: string, name: string) => join(FOLDER, stage, `${name.replace('/', '+')}.json`);

export function isSaved(stage: string, name: string): boolean {
  return existsSync(fileOf(stage, name));
}

export async function save(stage: string, name: string, value: unknown): Promise<void> {
  mkdirSync(dirname(fileOf(stage, name)), { recursive: true });
  await writeWhole(fileOf(stage, name), JSON.stringify(value));
}

function saved<T>(stage: string): T[] {
  const names = existsSync(join(FOLDER, stage)) ? readdirSync(join(FOLDER, stage)) : [];
  return names
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => JSON.parse(readFileSync(join(FOLDER, stage, name), 'utf8')));
}

/** Each project's first, then each one's second, so that any start of the list covers them all. */
export function readSamples(): Sample[] {
  return saved<Sample[]>('samples')
    .flat()
    .sort((a, b) => a.rank - b.rank);
}

export function readWritten(model: string): Written[] {
  return saved<Written>(model).sort((a, b) => a.sample.rank - b.sample.rank);
}
