import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';

const project = z.object({ repo: z.string(), split: z.enum(['fit', 'test']), commit: z.string() });
export type Project = z.infer<typeof project>;

export const MANIFEST = z
  .object({ commits: z.int(), consecutive: z.int(), reworded: z.int(), projects: z.array(project) })
  .parse(parse(readFileSync(new URL('./manifest.yaml', import.meta.url), 'utf8')));
