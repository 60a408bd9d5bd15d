import { alreadySaid, onlyMerges, type PullState, placeSuggestions, postReview } from '../github/index.ts';
import { changeBetween, suggest } from '../review/index.ts';
import { dismissedIn } from '../store/index.ts';
import { checkOut, findPullRequest, workspaceFor } from './checkout.ts';
import type { PullRequestJob, Result, Services } from './job.ts';

/** Reviews a pull request's current head. It may run any number of times: GitHub holds the record of what was said. */
export async function reviewJob(services: Services, job: PullRequestJob, signal: AbortSignal): Promise<Result> {
  const pull = await findPullRequest(services, job);
  if (!pull) return { outcome: 'gone' };
  const state = await pull.state();
  if (!wantsReview(state)) return { outcome: 'not-for-review' };
  const { head, baseBranch } = state;

  const ownReviews = await pull.ownReviews();
  // A draft left by a job that died would block every later review.
  for (const { id } of ownReviews.filter(({ isDraft }) => isDraft)) await pull.deleteDraft(id);
  const reviews = ownReviews.filter(({ isDraft }) => !isDraft);
  if (reviews.some(({ commit }) => commit === head)) return { outcome: 'already-reviewed' };

  const { url, defaultBranch } = pull.access.repository;
  const { repository, base } = await checkOut(services, pull, state);
  if (await onlyMerges(repository, head, base, defaultBranch)) return { outcome: 'branch-merge' };
  const workspace = await workspaceFor(services, pull, repository);
  if (!workspace) return { outcome: 'bad-settings' };

  const target = await changeBetween(repository, base, head);
  const said = await alreadySaid(reviews, repository, target, head);
  for (const id of await dismissedIn(services.database, job.repositoryId)) said.add(id);
  const { suggestions, skipped } = await suggest(workspace, target, { alreadySaid: (id) => said.has(id) });
  if (suggestions.length === 0) return { outcome: 'nothing-to-say' };

  const isStillWanted = async () => {
    const now = await pull.state();
    // A job that has been given up for dead may be running again elsewhere.
    signal.throwIfAborted();
    return wantsReview(now) && now.head === head && now.baseBranch === baseBranch;
  };
  const placements = await placeSuggestions(suggestions, target.head, await pull.patches());
  const posted = await postReview(placements, { pull, head, repositoryUrl: url, skipped, isStillWanted });
  return typeof posted === 'number' ? { outcome: 'posted', inlineComments: posted } : { outcome: posted };
}

function wantsReview({ isOpen, isDraft, isByBot }: PullState): boolean {
  return isOpen && !isDraft && !isByBot;
}
