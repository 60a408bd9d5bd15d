import { type OwnSuggestion, PullRequest } from '../../github/index.ts';
import type { FeedbackJob, Result } from '../job.ts';
import type { Visit } from '../visit.ts';

/** Remembers the suggestions that were resolved or thumbed down, so that no other pull request gets them again. */
export async function noteFeedback({ access, records }: Visit, job: FeedbackJob): Promise<Result> {
  const pull = new PullRequest(access, job.number);
  for (const id of await declinedIn(pull, ({ commentId }) => job.resolved.includes(commentId)))
    await records.dismiss(id);
  return { outcome: 'noted' };
}

/** The ids of the suggestions that were resolved or thumbed down. */
export async function declinedIn(pull: PullRequest, isResolved: (one: OwnSuggestion) => boolean): Promise<string[]> {
  const ids: string[] = [];
  for (const one of await pull.threads.ownSuggestions()) {
    // To resolve what no longer applies is only tidying.
    const isDismissed = isResolved(one) && !one.isHidden;
    if (isDismissed || (one.thumbsDown > 0 && (await isRejected(pull, one.commentId)))) ids.push(one.suggestionId);
  }
  return ids;
}

/** Anybody can react, so only those who could have committed the suggestion count. */
async function isRejected(pull: PullRequest, commentId: number): Promise<boolean> {
  for (const login of await pull.threads.thumbedDownBy(commentId)) if (await pull.canWrite(login)) return true;
  return false;
}
