import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';

/** Holds projects, tools and results, outside the repository. */
export const CACHE = process.env.DOCWREN_BENCH_CACHE ?? envPaths('docwren-bench', { suffix: '' }).cache;

/** Returns a folder of the cache, filling it first unless an earlier run finished doing so. */
export async function cached(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(CACHE, 'v1', name.replace(/[^\w.=-]+/g, '_'));
  const finished = `${folder}.done`;
  if (!existsSync(finished)) {
    await emptyFolder(folder);
    await fill(folder);
    await writeFile(finished, '');
  }
  return folder;
}

export async function emptyFolder(folder: string): Promise<string> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  return folder;
}
