import { UserError } from '../errors.ts';
import { CommitTree, changedFiles } from '../git/index.ts';
import { languageOf } from '../languages/index.ts';
import { contentOf, type Entry, type Workspace } from '../memory/index.ts';
import { type Candidate, candidateOf } from '../review/candidate.ts';
import { isExcluded, readSource, type SourceFile } from '../review/change/read-files.ts';
import { type Placed, symbolChanges } from '../review/change/symbol-changes.ts';
import type { Budget } from './budget.ts';
import { Seen } from './pairs/duplicates.ts';
import { pairOf } from './pairs/pairs.ts';
import type { CorpusRow } from './pairs/row.ts';

export const MIN_HELD_OUT = 30;
export const MIN_TRAINING = 50;

/** A comment worth learning, with the symbol that it stands on. */
export interface Mined extends Pick<Candidate, 'change' | 'hides'> {
  row: CorpusRow;
}

/** New ones at each call, since the stages write on them. */
export function candidatesOf(pairs: Mined[]): Candidate[] {
  return pairs.map(({ change, hides }) => ({ ...candidateOf(change), hides }));
}

/** Reads the pairs of one line of history. Each version of a file is parsed once. */
export class History {
  readonly #trees = new Map<string, CommitTree>();
  readonly #files = new Map<string, Promise<SourceFile | null>>();
  readonly #paths: Set<string>;

  /** `live` are the comments at `commit` that may be held out. */
  constructor(
    private readonly workspace: Workspace,
    private readonly commit: string,
    live: Entry[],
  ) {
    this.#paths = new Set(live.map(({ path }) => path).filter((path) => !isExcluded(path, workspace.settings)));
  }

  /**
   * The newest commit on the first-parent line after which about that many comments were written. It gallops back and
   * then bisects, so that the cost follows the size of the recent changes, and not of the history.
   */
  async findCut(wanted: number, budget: Budget): Promise<string> {
    const line = (await this.workspace.repository.git(['rev-list', '--first-parent', this.commit, '--'])).split(/\s+/);
    const oldest = line.length - 2;
    const probe = async (back: number) => {
      await budget.proceed('read the history');
      const count = (await this.newSince(line[back] as string)).length;
      this.workspace.onProgress?.({ label: 'Finding the newest comments', done: count, total: wanted });
      return { back, count };
    };
    let near = { back: 0, count: 0 };
    let far = near;
    while (far.count < wanted && far.back < oldest)
      [near, far] = [far, await probe(Math.min(oldest, 2 * far.back + 1))];
    while (far.count >= wanted && far.back - near.back > 1) {
      const middle = await probe((near.back + far.back) >> 1);
      if (middle.count < wanted) near = middle;
      else far = middle;
    }
    // One great commit must not take most of the comments away from training.
    const { back, count } = near.count >= MIN_HELD_OUT && far.count > 2 * wanted ? near : far;
    if (count >= MIN_HELD_OUT) return line[back] as string;
    throw new TooFew(
      `Only ${count} usable comments were written after the first commit; a fair test needs ${MIN_HELD_OUT}.`,
    );
  }

  /** The pairs whose symbol had no comment at an earlier commit, under any name and in any file. */
  async newSince(earlier: string): Promise<Mined[]> {
    const files = (await changedFiles(this.workspace.repository, earlier, this.commit)).filter(({ path, oldPath }) =>
      path === null ? languageOf(oldPath ?? '') : this.#paths.has(path),
    );
    const pairs = [];
    for (const { path, oldPath } of files) {
      const [before, after] = await Promise.all([this.#read(earlier, oldPath), this.#read(this.commit, path)]);
      pairs.push({ oldPath, before, after });
    }
    const seen = new Seen();
    return symbolChanges(pairs).flatMap(({ before, after }) => {
      const hadComment = before && contentOf(before.symbol, before.file.language.id)?.summary;
      return (after && !hadComment && minedAt(after, seen)) || [];
    });
  }

  /** The pairs of some remembered comments, in their order, less those that repeat one that was seen. */
  async pairsOf(entries: Entry[], cut: string, seen: Seen): Promise<Mined[]> {
    const files = await Promise.all(entries.map(({ live, commit, path }) => this.#read(live ? cut : commit, path)));
    return entries.flatMap(({ key, summary }, at) => {
      const file = files[at];
      const symbol = file?.parsed.symbols.find((candidate) => candidate.key === key);
      const mined = file && symbol && minedAt({ file, symbol }, seen);
      return mined?.row.summary === summary ? mined : [];
    });
  }

  async #read(commit: string, path: string | null): Promise<SourceFile | null> {
    if (path === null) return null;
    const tree = this.#trees.get(commit) ?? new CommitTree(this.workspace.repository, commit);
    this.#trees.set(commit, tree);
    const blob = (await tree.blobs()).get(path);
    // A file whose comments stand in another may change while its own blob does not.
    const key = `${languageOf(path)?.sidecar ? commit : blob?.id} ${path}`;
    const file =
      this.#files.get(key) ??
      readSource(this.workspace.parser, tree, path, true).then((read) => (read && !('reason' in read) ? read : null));
    this.#files.set(key, file);
    return file;
  }
}

function minedAt(after: Placed, seen: Seen): Mined | null {
  const pair = pairOf('', after.file, after.symbol);
  if (pair === null || typeof pair === 'string' || seen.repeats(pair)) return null;
  seen.add(pair);
  return { row: pair.row, change: { before: null, after, oldPath: after.file.path, moved: false } };
}

export class TooFew extends UserError {
  constructor(problem: string) {
    super(problem, 'The model in use stays in use, and recalls them all the same. Train when there are more.');
  }
}
