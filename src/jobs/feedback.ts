import type { PullRequest } from '../github/index.ts';
import { dismiss } from '../store/index.ts';
import { findPullRequest } from './checkout.ts';
import type { FeedbackJob, Result, Services } from './job.ts';

/** Remembers the suggestions that were resolved or thumbed down, so that no other pull request gets them again. */
export async function feedbackJob(services: Services, job: FeedbackJob): Promise<Result> {
  const pull = await findPullRequest(services, job);
  if (!pull) return { outcome: 'gone' };
  for (const { commentId, suggestionId, thumbsDown } of await pull.ownSuggestions()) {
    const isDismissed = job.resolved.includes(commentId) || (thumbsDown > 0 && (await isRejected(pull, commentId)));
    if (isDismissed) await dismiss(services.database, job.repositoryId, suggestionId);
  }
  return { outcome: 'noted' };
}

/** Anybody can react, so only those who could have committed the suggestion count. */
async function isRejected(pull: PullRequest, commentId: number): Promise<boolean> {
  for (const login of await pull.thumbedDownBy(commentId)) if (await pull.canWrite(login)) return true;
  return false;
}
