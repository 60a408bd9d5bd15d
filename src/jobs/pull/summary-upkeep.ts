import { isForbidden, type PullRequest } from '../../github/index.ts';
import { gatherFacts, type Target, type Workspace } from '../../review/index.ts';
import type { Visit } from '../visit.ts';
import { factsNamed, rangeOf, SummaryComment, type summaryAmong } from './summary-comment.ts';

interface Push {
  visit: Visit;
  pull: PullRequest;
  workspace: Workspace;
  target: Target;
  head: string;
}

/** Posts the facts of a new head, or the first. True if its prose is still to come. */
export async function refreshSummary(push: Push, posted: ReturnType<typeof summaryAmong>): Promise<boolean> {
  const { visit, pull, workspace, target, head } = push;
  if (posted?.finished === rangeOf(target, head)) return false;
  // What it was narrowed to may have left the change.
  const named = posted?.argument ? await factsNamed(workspace, target, posted.argument) : null;
  const [facts, argument] = named ? [named, posted?.argument ?? ''] : [await gatherFacts(workspace, target), ''];
  const comment = new SummaryComment({ visit, pull, workspace, facts, head, argument });
  try {
    return await comment.postFacts();
  } catch (error) {
    if (!visit.records.showInstead || !isForbidden(error)) throw error;
    await visit.records.showInstead(comment.factsText);
    return false;
  }
}
