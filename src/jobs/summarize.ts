import { summaryText } from '../github/index.ts';
import { changeBetween, summarize } from '../review/index.ts';
import { checkOut, findPullRequest, workspaceFor } from './checkout.ts';
import type { CommandJob, Result, Services } from './job.ts';

/** Answers `/summarize`. Someone without write access gets no answer, so that strangers cannot make the bot talk. */
export async function summarizeJob(services: Services, job: CommandJob, signal: AbortSignal): Promise<Result> {
  const pull = await findPullRequest(services, job);
  if (!pull) return { outcome: 'gone' };
  if (!(await pull.canWrite(job.sender))) return { outcome: 'not-permitted' };
  if (!(await pull.acknowledge(job.commentId))) return { outcome: 'gone' };

  const state = await pull.state();
  const { repository, base } = await checkOut(services, pull, state);
  const workspace = await workspaceFor(services, pull, repository);
  if (!workspace) return { outcome: 'bad-settings' };

  const target = await changeBetween(repository, base, state.head);
  const report = await summarize(workspace, target);
  const revisions = { repositoryUrl: pull.access.repository.url, mergeBase: target.base.commit, head: state.head };
  signal.throwIfAborted();
  await pull.keepComment('summary', summaryText(report, revisions));
  return { outcome: 'posted' };
}
