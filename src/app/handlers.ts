import { createHash } from 'node:crypto';
import type { Probot } from 'probot';
import { hasCommand } from '../github/index.ts';
import type { JobQueue } from '../jobs/index.ts';

/** Handlers only store a job, because GitHub waits ten seconds for an answer and never sends a delivery again. */
export function listen(probot: Probot, queue: JobQueue): void {
  probot.on(
    ['pull_request.opened', 'pull_request.synchronize', 'pull_request.reopened', 'pull_request.ready_for_review'],
    async ({ payload: { installation, repository, pull_request: pull } }) => {
      if (!installation || pull.draft || pull.user?.type === 'Bot') return;
      await queue.add('review', { installationId: installation.id, repositoryId: repository.id, number: pull.number });
    },
  );

  // Reactions have no webhook, so they are read when the pull request closes.
  probot.on(['pull_request.closed', 'pull_request_review_thread.resolved'], async ({ payload }) => {
    const { installation, repository, pull_request: pull } = payload;
    if (!installation) return;
    const resolved = 'thread' in payload ? payload.thread.comments.map(({ id }) => id) : [];
    await queue.add('feedback', {
      installationId: installation.id,
      repositoryId: repository.id,
      number: pull.number,
      resolved,
    });
  });

  probot.on('issue_comment.created', async ({ id: delivery, payload }) => {
    const { installation, repository, issue, comment, sender } = payload;
    if (!installation || !issue.pull_request || sender.type === 'Bot') return;
    if (!hasCommand(comment.body, '/summarize')) return;
    const pull = { installationId: installation.id, repositoryId: repository.id, number: issue.number };
    await queue.add('summarize', { ...pull, commentId: comment.id, sender: sender.login }, jobIdFor(delivery));
  });
}

/** A redelivery keeps its GUID, and so is dropped. Proxies that replay webhooks may use ids of another shape. */
function jobIdFor(delivery: string): string {
  return createHash('sha256').update(delivery).digest('hex').slice(0, 32);
}
