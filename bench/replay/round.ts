import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { UserError } from '../../src/errors.ts';
import type { Replayed } from './record.ts';

/** What must be the same for all of a round's commits. */
export interface Terms {
  /** The text of `.github/docwren.yml`. */
  settings: string;
  model: boolean;
  offset: number;
}

/** A folder of results, one file a commit, so that a run can stop at any time. */
export class Round<Result extends { commit: string } = Replayed> {
  readonly sheetFile: string;
  readonly labelsFile: string;
  readonly #results: string;

  constructor(readonly folder: string) {
    this.sheetFile = join(folder, 'sheet.md');
    this.labelsFile = join(folder, 'labels.yaml');
    this.#results = join(folder, 'commits');
  }

  /** Starts the round, or goes on with one that was started on the same terms. */
  async begin(terms: object): Promise<void> {
    const file = join(this.folder, 'terms.json');
    const earlier = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : terms;
    if (!isDeepStrictEqual(earlier, terms)) {
      throw new UserError(`This round was begun with ${JSON.stringify(earlier)}.`, 'Give those, or a new name.');
    }
    mkdirSync(this.#results, { recursive: true });
    await writeWhole(file, JSON.stringify(terms));
  }

  has(commit: string): boolean {
    return existsSync(join(this.#results, `${commit}.json`));
  }

  async save(result: Result): Promise<void> {
    await writeWhole(join(this.#results, `${result.commit}.json`), JSON.stringify(result, null, 1));
  }

  results(): Result[] {
    const names = existsSync(this.#results) ? readdirSync(this.#results).filter((name) => name.endsWith('.json')) : [];
    if (names.length === 0) throw new UserError(`${this.folder} holds no results.`, 'Play some commits first.');
    return names.sort().map((name) => JSON.parse(readFileSync(join(this.#results, name), 'utf8')));
  }
}
