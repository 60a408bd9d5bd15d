import { SettingsError } from '../../config/index.ts';
import { PullRequest } from '../../github/index.ts';
import type { PullRequestJob, Result } from '../job.ts';
import type { Visit } from '../visit.ts';
import { changeAt, checkOut } from './checkout.ts';
import { factsNamed, rangeOf, SummaryComment, summaryAmong } from './summary-comment.ts';
import { overtaken, whileWanted } from './watch.ts';

/** Edits the model's sentences into the summary that stands on a pull request, if that still lacks them. */
export async function addProse(visit: Visit, { number }: PullRequestJob): Promise<Result> {
  const pull = new PullRequest(visit.access, number);
  const posted = summaryAmong(await pull.conversation.own());
  if (!posted) return { outcome: 'gone' };
  const state = await pull.state();
  const checkout = await checkOut(visit, pull, state);
  if (!checkout) return { outcome: 'unsafe-name' };
  const workspace = await visit.workspace(checkout.repository, checkout.trunk);
  if (workspace instanceof SettingsError) return { outcome: 'bad-settings' };
  const [{ head }, { argument }] = [state, posted];
  const target = await changeAt(checkout, head);
  const facts = posted.finished === rangeOf(target, head) ? null : await factsNamed(workspace, target, argument);
  if (!facts) return { outcome: 'nothing-to-say' };

  const look = async () => overtaken(state, await pull.state());
  return whileWanted(visit, workspace, look, async (workspace) => {
    await new SummaryComment({ visit, pull, workspace, facts, head, argument }).addProse(look);
    return { outcome: 'posted' };
  });
}
