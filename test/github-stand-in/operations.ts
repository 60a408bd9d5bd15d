import { faultInAnchor, MAX_BODY, TOO_LONG } from './anchor-rules.ts';
import { type Permissions, type RegisteredApp, user } from './app.ts';
import type { IssueComment, PullRequest, Review, ReviewRequest } from './pull-request.ts';
import { found, Refusal } from './refusal.ts';
import type { HostedRepository } from './repository.ts';

export interface Call {
  params: Record<string, string>;
  /** Already checked against the operation's schema. */
  body: ReviewRequest & { path?: string; content?: string; repository_ids?: number[]; permissions?: Permissions };
}

/** A list is cut into pages by the server. */
export type Answer = [status: number, body: unknown];

type AppOperation = (app: RegisteredApp, repositories: HostedRepository[], call: Call) => Answer;

interface RepositoryOperation {
  needs: [permission: string, level: 'read' | 'write'];
  answer(repository: HostedRepository, call: Call): Answer | Promise<Answer>;
}

/** Called with the App's JWT. */
export const APP_OPERATIONS: Record<string, AppOperation> = {
  'apps/get-authenticated': (app) => [200, { id: app.id, slug: app.slug }],
  'apps/create-installation-access-token': (app, repositories, { params, body }) => {
    if (Number(params.installation_id) !== app.installationId) throw new Refusal(404, 'Not Found');
    const reachable = repositories.filter(
      ({ id, installed }) => installed && (body.repository_ids ?? [id]).includes(id),
    );
    if (reachable.length < (body.repository_ids?.length ?? 0)) {
      const problem = 'There is at least one repository that does not exist or is not accessible';
      throw new Refusal(422, `${problem} to the parent installation.`);
    }
    const ids = reachable.map(({ id }) => id);
    return [201, { ...app.issueToken(ids, body.permissions), repositories: body.repository_ids && reachable }];
  },
};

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
  'pulls/create-review': writing((repository, call) => {
    return [200, reviewJson(pullOf(repository, call).addReview(repository.site.app.bot, call.body))];
  }),
  'pulls/delete-pending-review': writing((repository, call) => {
    const { reviews } = pullOf(repository, call);
    const review = found(reviews.find(({ id }) => id === Number(call.params.review_id)));
    if (review.user !== repository.site.app.bot) throw new Refusal(404, 'Not Found');
    if (review.state !== 'PENDING') {
      throw new Refusal(422, 'Unprocessable Entity', ['Can not delete a non-pending pull request review']);
    }
    reviews.splice(reviews.indexOf(review), 1);
    return [200, reviewJson(review)];
  }),
  'pulls/list-review-comments': reading((repository, call) => {
    const { reviews, thumbsDown } = pullOf(repository, call);
    const comments = reviews.filter(({ state }) => state !== 'PENDING').flatMap(reviewCommentsJson);
    return [
      200,
      comments.map((comment) => ({ ...comment, reactions: { '-1': thumbsDown.get(comment.id)?.length ?? 0 } })),
    ];
  }),
  'reactions/list-for-pull-request-review-comment': reading((repository, { params }) => {
    const logins = repository.pulls.flatMap(({ thumbsDown }) => thumbsDown.get(Number(params.comment_id)) ?? []);
    return [200, logins.map((login) => ({ user: user(login), content: '-1' }))];
  }),
  'pulls/create-review-comment': writing((repository, call) => {
    const pull = pullOf(repository, call);
    const { commit_id, path = '', body = '', ...anchor } = call.body;
    const comment = { ...anchor, path, body };
    const message = faultInAnchor(comment, pull.files(commit_id));
    if (message) {
      throw new Refusal(422, 'Validation Failed', [{ resource: 'PullRequestReviewComment', code: 'custom', message }]);
    }
    const review = pull.addReview(repository.site.app.bot, { commit_id, comments: [comment] });
    review.state = 'COMMENTED';
    return [201, reviewCommentsJson(review)[0]];
  }),
  'issues/list-comments': reading((repository, call) => [200, pullOf(repository, call).conversation.map(commentJson)]),
  'issues/create-comment': writing(async (repository, call) => {
    return [201, commentJson(await pullOf(repository, call).say(repository.site.app.bot.login, commentBody(call)))];
  }),
  'issues/update-comment': writing((repository, call) => {
    return [200, commentJson(Object.assign(commentOf(repository, call), { body: commentBody(call) }))];
  }),
  'reactions/create-for-issue-comment': writing((repository, call) => {
    const { reactions } = commentOf(repository, call);
    const { content = '' } = call.body;
    if (reactions.includes(content)) return [200, { content }];
    reactions.push(content);
    return [201, { content }];
  }),
};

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

function reviewCommentsJson({ id, user, commit_id, comments }: Review) {
  return comments.map((comment) => ({ ...comment, user, commit_id, pull_request_review_id: id }));
}

function commentJson({ reactions: _, ...comment }: IssueComment) {
  return comment;
}
