import { posix } from 'node:path';
import type { Counts, Votes } from './counts.ts';

/** A folder departs from its parent only with this many votes, and this many times those for the parent's answer. */
const FOLDER_VOTES = 15;
const FOLDER_LEAD = 3;

export const total = (votes: Votes | undefined): number => Object.values(votes ?? {}).reduce((sum, n) => sum + n, 0);

/** The folders that hold a file, from the root (the empty string) inwards. */
export function foldersOf(path: string): string[] {
  const folders = [''];
  for (const name of path.split('/').slice(0, -1)) folders.push(posix.join(folders.at(-1) ?? '', name));
  return folders;
}

/** Sums each file's counts into every folder above it. */
export function tally(files: { path: string; counts: Counts }[]): Map<string, Counts> {
  const folders = new Map<string, Counts>();
  for (const { path, counts } of files) {
    for (const folder of foldersOf(path)) {
      const sums = folders.get(folder) ?? {};
      folders.set(folder, sums);
      for (const [question, votes] of Object.entries(counts)) {
        const sum = sums[question] ?? {};
        sums[question] = sum;
        for (const [answer, count] of Object.entries(votes)) sum[answer] = (sum[answer] ?? 0) + count;
      }
    }
  }
  return folders;
}

/** What one language's comments say about one place in the repository. */
export class Evidence {
  readonly repository: Counts;
  /** Outermost first. */
  readonly #folders: Counts[];

  constructor(tallies: Map<string, Counts> | undefined, path: string) {
    const [repository = {}, ...folders] = foldersOf(path).map((folder) => tallies?.get(folder) ?? {});
    this.repository = repository;
    this.#folders = folders;
  }

  /** The commonest of the `allowed` answers, if it has `fewest` votes. A tie goes to the earlier. */
  choice<Answer extends string | number | boolean>(
    question: string,
    allowed: readonly Answer[],
    fewest = 1,
  ): Answer | undefined {
    let chosen: Answer | undefined;
    for (const counts of [this.repository, ...this.#folders]) {
      const votesFor = (answer: Answer) => counts[question]?.[`${answer}`] ?? 0;
      const most = Math.max(...allowed.map(votesFor));
      const needed = chosen === undefined ? fewest : Math.max(FOLDER_VOTES, votesFor(chosen) * FOLDER_LEAD);
      if (most >= needed) chosen = allowed.find((answer) => votesFor(answer) === most);
    }
    return chosen;
  }

  /** Whether at least `share` of the answers are yes. Undefined with fewer than `fewest` in the whole repository. */
  isUsual(question: string, share = 0.5, fewest = 1): boolean | undefined {
    const shareIn = (votes: Votes | undefined) => (votes?.true ?? 0) / total(votes);
    const isClear = (votes: Votes | undefined) =>
      total(votes) >= FOLDER_VOTES && (shareIn(votes) <= share / 2 || shareIn(votes) >= (1 + share) / 2);
    const votes = this.#folders.map((counts) => counts[question]).findLast(isClear) ?? this.repository[question];
    return total(votes) >= fewest ? shareIn(votes) >= share : undefined;
  }
}
