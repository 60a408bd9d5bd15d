import { posix } from 'node:path';
import type { Habits, Votes } from './habits.ts';

/** A folder departs from its parent only on this many votes, of which this share agree. */
const FOLDER_VOTES = 20;
const FOLDER_MAJORITY = 0.75;

export const total = (votes: Votes | undefined): number => Object.values(votes ?? {}).reduce((sum, n) => sum + n, 0);

/** The folders that hold a file, from the root (the empty string) inwards. */
export function foldersOf(path: string): string[] {
  const folders = [''];
  for (const name of path.split('/').slice(0, -1)) folders.push(posix.join(folders.at(-1) ?? '', name));
  return folders;
}

/** Sums each file's habits into every folder above it. */
export function tally(files: { path: string; habits: Habits }[]): Map<string, Habits> {
  const folders = new Map<string, Habits>();
  for (const { path, habits } of files) {
    for (const folder of foldersOf(path)) {
      const sums = folders.get(folder) ?? {};
      folders.set(folder, sums);
      for (const [question, votes] of Object.entries(habits)) {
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
  readonly repository: Habits;
  /** Innermost first. */
  readonly #folders: Habits[];

  constructor(tallies: Map<string, Habits> | undefined, path: string) {
    const [repository = {}, ...folders] = foldersOf(path).map((folder) => tallies?.get(folder) ?? {});
    this.repository = repository;
    this.#folders = folders.reverse();
  }

  /** The commonest of the `allowed` answers. */
  choice<Answer extends string | number | boolean>(question: string, allowed: readonly Answer[]): Answer | undefined {
    const leader = (habits: Habits) => {
      const counts = allowed.map((answer) => habits[question]?.[`${answer}`] ?? 0);
      const most = Math.max(...counts);
      return { answer: allowed[counts.indexOf(most)], most, all: counts.reduce((sum, n) => sum + n, 0) };
    };
    const local = this.#folders
      .map(leader)
      .find(({ most, all }) => all >= FOLDER_VOTES && most >= all * FOLDER_MAJORITY);
    const { answer, most } = local ?? leader(this.repository);
    return most > 0 ? answer : undefined;
  }

  /** Whether at least `share` of the answers are yes. Undefined with fewer than `fewest` in the whole repository. */
  isUsual(question: string, share = 0.5, fewest = 1): boolean | undefined {
    const shareIn = (votes: Votes | undefined) => (votes?.true ?? 0) / total(votes);
    const isClear = (votes: Votes | undefined) =>
      total(votes) >= FOLDER_VOTES && (shareIn(votes) <= share / 2 || shareIn(votes) >= (1 + share) / 2);
    const votes = this.#folders.map((habits) => habits[question]).find(isClear) ?? this.repository[question];
    return total(votes) >= fewest ? shareIn(votes) >= share : undefined;
  }

  /** The least number that `share` of the answers do not exceed. */
  ceiling(question: string, share: number, fewest: number): number | undefined {
    const isAmple = (votes: Votes | undefined) => total(votes) >= FOLDER_VOTES * 5;
    const votes = this.#folders.map((habits) => habits[question]).find(isAmple) ?? this.repository[question] ?? {};
    if (total(votes) < fewest) return undefined;
    let seen = 0;
    // Whole-number keys come in ascending order.
    for (const [answer, count] of Object.entries(votes)) {
      seen += count;
      if (seen >= total(votes) * share) return Number(answer);
    }
    return undefined;
  }
}
