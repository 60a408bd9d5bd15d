import { snapshotFile } from '../../src/cli/local/stored-files.ts';
import type { Repository } from '../../src/git/index.ts';
import { digestOf } from '../../src/languages/identity.ts';
import { groupBy } from '../../src/review/index.ts';
import type { Round } from '../replay/round.ts';
import { cloneIn, type Listed } from './list.ts';
import { withScratch } from './scratch.ts';
import { type TriedCommit, tryCommit } from './trial.ts';

export interface Play {
  list: Listed[];
  clones: string;
  /** Emptied before and after. The model's answers are cached under its path. */
  scratch: string;
  projects?: string[];
  model?: string;
  all?: boolean;
  onCommit?(tried: TriedCommit, left: number): void;
}

/** Tries the listed commits that the round still lacks, and saves each as it ends. */
export async function play(round: Round<TriedCommit>, { list, projects, model, all = false, ...how }: Play) {
  const { DOCWREN_WRITER_URL: url, DOCWREN_WRITER_MODEL: name = '' } = process.env;
  await round.begin({ list: digestOf([JSON.stringify(list)]), model: model ?? null, all, endpoint: url ? name : null });
  const due = list.filter(({ repo, commit }) => (projects?.includes(repo) ?? true) && !round.has(commit));
  const commits = groupBy(due, ({ commit }) => commit);
  const histories = new Map<Repository, string[]>();
  for (const [repo, rows] of groupBy(due, ({ repo }) => repo)) {
    const wanted = rows.map(({ commit }) => commit);
    const clone = await cloneIn(how.clones, repo, wanted);
    // Oldest first, so that the memory only grows.
    histories.set(clone, (await clone.git(['rev-list', '--no-walk', '--reverse', ...wanted, '--'])).trim().split('\n'));
  }

  // No stale comment is reported here, so the model is spared looking for them.
  const settings = { model, meaning: 'off' };
  let left = due.length;
  await withScratch(how.scratch, [...histories.keys()], settings, async (workspace) => {
    for (const [clone, history] of histories) {
      const snapshots = snapshotFile(clone.root);
      for (const commit of history) {
        const tried = await tryCommit({ ...workspace, snapshots }, commit, commits.get(commit) ?? [], all);
        await round.save(tried);
        left -= tried.trials.length;
        how.onCommit?.(tried, left);
      }
    }
  });
}
