import { SettingsError } from '../config/index.ts';
import { CommitTree, type Repository } from '../git/index.ts';
import { fetchPullRequest, PullRequest, type PullState, prose } from '../github/index.ts';
import { loadSettings, type Workspace } from '../review/index.ts';
import { snapshotsOf } from '../store/index.ts';
import type { PullRequestJob, Services } from './job.ts';

/** Null when the App has been removed from the repository. */
export async function findPullRequest({ github }: Services, job: PullRequestJob): Promise<PullRequest | null> {
  const access = await github.access(job.installationId, job.repositoryId);
  return access && new PullRequest(access, job.number);
}

/** Fetches a pull request, and gives the commit to measure it against. */
export async function checkOut({ clones }: Services, pull: PullRequest, state: PullState) {
  const repository = await fetchPullRequest(clones, pull.access, pull.number);
  await commitOf(repository, state.head);
  // Once merged, the head is part of the base branch, and there is no change left to see from there.
  const base = await commitOf(repository, state.isOpen ? `refs/heads/${state.baseBranch}` : state.base);
  return { repository, base };
}

/** With the default branch's settings, which a pull request cannot alter. Null, after saying why, if they are broken. */
export async function workspaceFor(
  { runner, parser, database }: Services,
  pull: PullRequest,
  repository: Repository,
): Promise<Workspace | null> {
  const { id, defaultBranch } = pull.access.repository;
  const tree = new CommitTree(repository, await commitOf(repository, `refs/heads/${defaultBranch}`));
  try {
    return { repository, settings: await loadSettings(tree), runner, parser, snapshots: snapshotsOf(database, id) };
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    await pull.keepComment(
      'settings',
      `docwren cannot use its settings on the default branch: ${prose(error.message)}`,
    );
    return null;
  }
}

/** GitHub's git side can lag behind its API, so a missing commit fails the job, to be tried again. */
async function commitOf(repository: Repository, revision: string): Promise<string> {
  const commit = await repository.resolve(revision);
  if (commit === null) throw new Error(`The fetch did not bring ${revision}.`);
  return commit;
}
