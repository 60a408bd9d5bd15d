import { faultInAnchor, MAX_BODY, TOO_LONG } from './anchor-rules.ts';
import { type Permissions, type User, user } from './app.ts';
import type { IssueComment, PullRequest, Review, ReviewRequest, ThreadComment } from './pull-request.ts';
import { found, Refusal } from './refusal.ts';
import type { HostedRepository } from './repository.ts';

export interface Call {
  /** Of the path and the query. */
  params: Record<string, string>;
  /** Already checked against the operation's schema. */
  body: ReviewRequest & {
    path?: string;
    content?: string;
    repository_ids?: number[];
    repositories?: string[];
    permissions?: Permissions;
  };
}

/** A list is cut into pages by the server. */
export type Answer = [status: number, body: unknown];

export interface RepositoryOperation {
  needs: [permission: string, level: 'read' | 'write'];
  answer(repository: HostedRepository, call: Call, actor: User): Answer | Promise<Answer>;
}

const reading = (answer: RepositoryOperation['answer']): RepositoryOperation => ({
  needs: ['pull_requests', 'read'],
  answer,
});
const writing = (answer: RepositoryOperation['answer']): RepositoryOperation => ({
  needs: ['pull_requests', 'write'],
  answer,
});

/** Called with an installation token. Nothing here edits a pull request, so a call that tries is recorded as a fault. */
export const REPOSITORY_OPERATIONS: Record<string, RepositoryOperation> = {
  'repos/get': { needs: ['metadata', 'read'], answer: (repository) => [200, repository] },
  'repos/get-collaborator-permission-level': {
    needs: ['metadata', 'read'],
    answer: (repository, { params }) => [
      200,
      { permission: repository.collaborators[params.username ?? ''] ?? 'read' },
    ],
  },
  'pulls/get': reading((repository, call) => [200, pullOf(repository, call)]),
  'pulls/list-files': reading((repository, call) => [200, pullOf(repository, call).files()]),
  'pulls/list-reviews': reading((repository, call) => [200, pullOf(repository, call).reviews.map(reviewJson)]),
  'pulls/create-review': writing((repository, call, actor) => {
    return [200, reviewJson(pullOf(repository, call).addReview(actor, call.body))];
  }),
  'pulls/delete-pending-review': writing((repository, call, actor) => {
    const { reviews } = pullOf(repository, call);
    const review = found(reviews.find(({ id }) => id === Number(call.params.review_id)));
    if (review.user.login !== actor.login) throw new Refusal(404, 'Not Found');
    if (review.state !== 'PENDING') {
      throw new Refusal(422, 'Unprocessable Entity', ['Can not delete a non-pending pull request review']);
    }
    reviews.splice(reviews.indexOf(review), 1);
    return [200, reviewJson(review)];
  }),
  'pulls/list-review-comments': reading((repository, call) => {
    const { threadComments, thumbsDown } = pullOf(repository, call);
    const countsOf = ({ id, reactions }: ThreadComment) => ({
      '+1': reactions.filter((content) => content === '+1').length,
      '-1': thumbsDown.get(id)?.length ?? 0,
    });
    return [200, threadComments.map((comment) => ({ ...threadCommentJson(comment), reactions: countsOf(comment) }))];
  }),
  'reactions/list-for-pull-request-review-comment': reading((repository, { params }) => {
    const logins = repository.pulls.flatMap(({ thumbsDown }) => thumbsDown.get(Number(params.comment_id)) ?? []);
    return [200, logins.map((login) => ({ user: user(login), content: '-1' }))];
  }),
  'pulls/create-review-comment': writing((repository, call, actor) => {
    const pull = pullOf(repository, call);
    const { commit_id, path = '', body = '', ...anchor } = call.body;
    const comment = { ...anchor, path, body };
    const message = faultInAnchor(comment, pull.files(commit_id));
    if (message) {
      throw new Refusal(422, 'Validation Failed', [{ resource: 'PullRequestReviewComment', code: 'custom', message }]);
    }
    const review = pull.addReview(actor, { commit_id, comments: [comment] });
    review.state = 'COMMENTED';
    return [201, review.comments.map(threadCommentJson)[0]];
  }),
  'pulls/get-review-comment': reading((repository, call) => [
    200,
    threadCommentJson(threadCommentOf(repository, call)),
  ]),
  'pulls/update-review-comment': writing((repository, call) => {
    return [200, threadCommentJson(Object.assign(threadCommentOf(repository, call), { body: commentBody(call) }))];
  }),
  'pulls/create-reply-for-review-comment': writing(async (repository, call, actor) => {
    const reply = await pullOf(repository, call).remark(actor.login, commentBody(call), Number(call.params.comment_id));
    return [201, threadCommentJson(reply)];
  }),
  'issues/list-comments': reading((repository, call) => [200, pullOf(repository, call).conversation.map(commentJson)]),
  'issues/create-comment': writing(async (repository, call, actor) => {
    return [201, commentJson(await pullOf(repository, call).say(actor.login, commentBody(call)))];
  }),
  'issues/update-comment': writing((repository, call) => {
    return [200, commentJson(Object.assign(commentOf(repository, call), { body: commentBody(call) }))];
  }),
  'issues/delete-comment': writing((repository, call) => {
    const comment = commentOf(repository, call);
    const { conversation } = found(repository.pulls.find((pull) => pull.conversation.includes(comment)));
    conversation.splice(conversation.indexOf(comment), 1);
    return [204, null];
  }),
  'reactions/create-for-issue-comment': writing((repository, call) => react(commentOf(repository, call), call)),
  'reactions/create-for-pull-request-review-comment': writing((repository, call) => {
    return react(threadCommentOf(repository, call), call);
  }),
};

function react({ reactions }: IssueComment, { body: { content = '' } }: Call): Answer {
  if (reactions.includes(content)) return [200, { content }];
  reactions.push(content);
  return [201, { content }];
}

function threadCommentOf(repository: HostedRepository, { params }: Call): ThreadComment {
  return found(
    repository.pulls.flatMap((pull) => pull.threadComments).find(({ id }) => id === Number(params.comment_id)),
  );
}

function pullOf(repository: HostedRepository, { params }: Call): PullRequest {
  return found(repository.pulls[Number(params.pull_number ?? params.issue_number) - 1]);
}

function commentOf(repository: HostedRepository, { params }: Call): IssueComment {
  return found(
    repository.pulls.flatMap((pull) => pull.conversation).find(({ id }) => id === Number(params.comment_id)),
  );
}

function commentBody({ body: { body = '' } }: Call): string {
  if (body.length <= MAX_BODY) return body;
  throw new Refusal(422, 'Validation Failed', [{ resource: 'IssueComment', field: 'data', message: TOO_LONG }]);
}

function reviewJson({ comments: _, ...review }: Review) {
  return review;
}

function threadCommentJson(comment: ThreadComment) {
  return { ...commentJson(comment), original_commit_id: comment.commit_id, original_line: comment.line };
}

function commentJson({ reactions: _, hiddenAs: __, ...comment }: IssueComment) {
  return { ...comment, node_id: `node-${comment.id}` };
}
