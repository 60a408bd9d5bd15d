import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { UserError } from '../../src/errors.ts';
import { readRows } from '../../src/eval/rows.ts';
import { Seen, squeezed } from '../../src/tuning/pairs/duplicates.ts';
import { qualityOf } from '../../src/tuning/pairs/quality.ts';
import type { DataSet } from './manifest.ts';
import { type Mined, tally } from './mine-package.ts';
import type { CorpusRow } from './row.ts';
import { shuffled } from './shuffle.ts';

const SPLIT_REPOS = 'codexglue/split_repos.jsonl.gz';

/** The public benchmarks that the model will be scored on, and so must not be trained on. */
export class Benchmarks {
  readonly #repos = new Set<string>();
  readonly #texts = new Set<string>();

  /** Every file in the folder counts, but for those named `train`. */
  static async read(folder: string): Promise<Benchmarks> {
    const files = await readdir(folder, { recursive: true }).catch(() => []);
    if (!files.some((file) => join(file) === join(SPLIT_REPOS))) {
      throw new UserError(`${folder} has no ${SPLIT_REPOS}.`, 'Name the folder of benchmarks with `--data`.');
    }
    const benchmarks = new Benchmarks();
    for (const file of files.filter((file) => file.endsWith('.jsonl.gz') && !basename(file).startsWith('train.'))) {
      const lines = String(gunzipSync(await readFile(join(folder, file)))).split('\n');
      for (const line of lines.filter(Boolean)) benchmarks.#add(JSON.parse(line));
    }
    return benchmarks;
  }

  hasRepo(repo: string): boolean {
    return this.#repos.has(repo.toLowerCase());
  }

  hasRow({ code, summary }: CorpusRow): boolean {
    return this.#texts.has(squeezed(code)) || this.#texts.has(squeezed(summary));
  }

  #add(row: { repo?: string; code?: string; summary?: string; references?: string[] }): void {
    if (row.repo) this.#repos.add(row.repo.toLowerCase());
    for (const text of [row.code, row.summary, ...(row.references ?? [])]) if (text) this.#texts.add(squeezed(text));
  }
}

/** A seeded sample of a data set's rows. */
export async function sampleDataSet(folder: string, { name: repo, file, register, sample }: DataSet): Promise<Mined> {
  const mined: Mined = { pairs: [], dropped: {} };
  const seen = new Seen();
  for (const { id, language, path, name, code, summary } of shuffled(
    await readRows(join(folder, file)),
    ({ id }) => id,
  )) {
    const subject = { language, path, name, kind: null, code, register, summary: summary.replace(/\s+/g, ' ').trim() };
    const pair = { row: { id, repo, ...subject, related: [], fields: [], quality: qualityOf(subject) }, sketch: [] };
    if (seen.repeats(pair)) tally(mined.dropped, 'duplicate-in-project');
    else if (mined.pairs.push(pair) === sample) break;
    seen.add(pair);
  }
  return mined;
}
