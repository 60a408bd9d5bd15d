import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { UserError } from '../../src/errors.ts';
import { type CorpusRow, DEFAULT_FOLDER, FORMAT_VERSION, rowsFile, type Split } from './row.ts';

/** Checks that a folder holds a corpus. The default one is built if it is absent, and the benchmarks are named. */
export async function obtainCorpus(folder: string): Promise<{ shippable: boolean }> {
  const file = join(folder, 'corpus.json');
  if (folder === DEFAULT_FOLDER && !existsSync(file) && process.env.DOCWREN_BENCHMARKS) {
    // It reports the projects that it could not fetch, and leaves a corpus of the rest.
    spawnSync('npm', ['run', '--silent', 'corpus'], { stdio: ['ignore', process.stderr, process.stderr] });
  }
  const description = existsSync(file) ? JSON.parse(await readFile(file, 'utf8')) : null;
  if (description?.version === FORMAT_VERSION) return { shippable: description.shippable === true };
  throw new UserError(
    `${folder} holds no corpus of version ${FORMAT_VERSION}.`,
    'Run `npm run corpus -- --data FOLDER`.',
  );
}

export async function readSplit(folder: string, split: Split): Promise<CorpusRow[]> {
  return fromLines(gunzipSync(await readFile(rowsFile(folder, split))));
}

export function fromLines<Item>(bytes: Buffer): Item[] {
  return bytes
    .toString()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
