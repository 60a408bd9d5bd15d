import { z } from 'zod';
import { commandIn } from '../github/index.ts';
import type { Job } from './job.ts';

const withId = z.object({ id: z.number() });
const account = z.object({ login: z.string(), type: z.string().optional() }).nullish();

/** The little that is read of any webhook. */
const payloadSchema = z.object({
  action: z.string().optional(),
  installation: withId.nullish(),
  repository: withId.extend({ default_branch: z.string().optional() }).nullish(),
  sender: account,
  pull_request: z.object({ number: z.number(), draft: z.boolean().optional(), user: account }).optional(),
  issue: z.object({ number: z.number(), pull_request: z.object({}).nullish() }).optional(),
  comment: withId.extend({ body: z.string() }).optional(),
  thread: z.object({ comments: z.array(withId) }).optional(),
  changes: z.object({ base: z.object({}).optional() }).nullish(),
  ref: z.string().optional(),
});

const REVIEWED = ['opened', 'synchronize', 'reopened', 'ready_for_review'];
/** They may come in any order, so all of them only prompt a look at what is true now. */
const MEMBERSHIP = ['installation', 'installation_repositories', 'repository'];

/** The job that an event calls for, if any. In GitHub Actions there is no installation, and its id is 0. */
export function jobFor(event: string, payload: unknown): Job | null {
  if (MEMBERSHIP.includes(event)) return { queue: 'upkeep', data: { task: 'sync' } };
  const { data } = payloadSchema.safeParse(payload);
  if (!data?.repository) return null;
  const { action = '', installation, repository, sender, pull_request: pull, issue, comment } = data;
  const place = { installationId: installation?.id ?? 0, repositoryId: repository.id };

  if (event === 'push') {
    return data.ref === `refs/heads/${repository.default_branch}` ? { queue: 'index', data: place } : null;
  }
  const number = pull?.number ?? (issue?.pull_request ? issue.number : undefined);
  if (number === undefined) return null;

  if (event === 'pull_request' && (REVIEWED.includes(action) || (action === 'edited' && data.changes?.base))) {
    // A draft or a bot's pull request is not reviewed, but one that is not new may have a summary to keep up.
    const isPassedOver = (pull?.draft || pull?.user?.type === 'Bot') && action === 'opened';
    return isPassedOver ? null : { queue: 'review', data: { ...place, number } };
  }
  // Reactions have no webhook, so they are read when the pull request closes.
  if (['pull_request.closed', 'pull_request_review_thread.resolved'].includes(`${event}.${action}`)) {
    return { queue: 'feedback', data: { ...place, number, resolved: data.thread?.comments.map(({ id }) => id) ?? [] } };
  }
  const isOnDiff = event === 'pull_request_review_comment';
  if ((isOnDiff || event === 'issue_comment') && action === 'created' && comment && sender && sender.type !== 'Bot') {
    const command = commandIn(comment.body);
    const said = { commentId: comment.id, sender: sender.login, isOnDiff };
    return command && { queue: 'command', data: { ...place, number, command, ...said } };
  }
  return null;
}
