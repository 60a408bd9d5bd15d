import { PullRequest } from '../../github/index.ts';
import type { FeedbackJob, Result } from '../job.ts';
import type { Visit } from '../visit.ts';

/** Remembers the suggestions that were resolved or thumbed down, so that no other pull request gets them again. */
export async function noteFeedback({ access, records }: Visit, job: FeedbackJob): Promise<Result> {
  const pull = new PullRequest(access, job.number);
  for (const { commentId, suggestionId, thumbsDown, isHidden } of await pull.threads.ownSuggestions()) {
    // To resolve what no longer applies is only tidying.
    const isResolved = job.resolved.includes(commentId) && !isHidden;
    if (isResolved || (thumbsDown > 0 && (await isRejected(pull, commentId)))) await records.dismiss(suggestionId);
  }
  return { outcome: 'noted' };
}

/** Anybody can react, so only those who could have committed the suggestion count. */
async function isRejected(pull: PullRequest, commentId: number): Promise<boolean> {
  for (const login of await pull.threads.thumbedDownBy(commentId)) if (await pull.canWrite(login)) return true;
  return false;
}
