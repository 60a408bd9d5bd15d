import { changedFiles, type Repository } from '../../git/index.ts';
import { isSafeBranch, isSafePath, type PullRequest, type PullState } from '../../github/index.ts';
import { LANGUAGES, languageOf } from '../../languages/index.ts';
import { changeBetween, type Target } from '../../review/index.ts';
import type { Visit } from '../visit.ts';

export interface Checkout {
  repository: Repository;
  /** The commit to measure the pull request against. */
  base: string;
  /** The default branch's tip. Settings come from there, so that a pull request cannot alter them. */
  trunk: string;
}

/** Null when a branch's name is not safe to give to git. */
export async function checkOut(visit: Visit, pull: PullRequest, state: PullState): Promise<Checkout | null> {
  const { defaultBranch } = visit.access.repository;
  if (![state.baseBranch, defaultBranch].every(isSafeBranch)) return null;
  const repository = await visit.fetch(pull.number);
  await commitOf(repository, state.head);
  // Once merged, the head is part of the base branch, and there is no change left to see from there.
  const base = await commitOf(repository, state.isOpen ? `refs/heads/${state.baseBranch}` : state.base);
  return { repository, base, trunk: await commitOf(repository, `refs/heads/${defaultBranch}`) };
}

export async function changeAt({ repository, base }: Checkout, head: string): Promise<Target> {
  const target = await changeBetween(repository, base, head);
  const files = target.files.filter(({ path, oldPath }) => [path, oldPath].every((at) => !at || isSafePath(at)));
  return { ...target, files };
}

/** Whether two commits differ in no file that holds code or its comments. False if the older one is gone. */
export async function hasSameCode(repository: Repository, older: string, head: string): Promise<boolean> {
  const commit = await repository.resolve(older);
  const isRead = (path: string | null) =>
    path !== null && (languageOf(path) || LANGUAGES.some(({ sidecar }) => sidecar?.reads(path)));
  return (
    commit !== null &&
    !(await changedFiles(repository, commit, head)).some(({ path, oldPath }) => isRead(path) || isRead(oldPath))
  );
}

/** GitHub's git side can lag behind its API, so a missing commit fails the job, to be tried again. */
export async function commitOf(repository: Repository, revision: string): Promise<string> {
  const commit = await repository.resolve(revision);
  if (commit === null) throw new Error(`The fetch did not bring ${revision}.`);
  return commit;
}
