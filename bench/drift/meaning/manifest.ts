import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { digestOf } from '../../../src/languages/identity.ts';
import { sortedBy } from '../../../src/tuning/lots.ts';

const project = z.object({ repo: z.string(), split: z.enum(['train', 'test']), commit: z.string() });
export type Project = z.infer<typeof project>;

export const MANIFEST = z
  .object({ version: z.literal(1), seed: z.int(), commits: z.int(), projects: z.array(project) })
  .parse(parse(readFileSync(new URL('./manifest.yaml', import.meta.url), 'utf8')));

/** A number from 0 to 1 that the seed and the key fix. */
export function lotOf(key: string): number {
  return Number.parseInt(digestOf([String(MANIFEST.seed), key]).slice(0, 8), 16) / 2 ** 32;
}

export function drawn<Item>(items: Item[], count: number, keyOf: (item: Item) => string): Item[] {
  return sortedBy(items, (item) => lotOf(keyOf(item))).slice(0, count);
}
