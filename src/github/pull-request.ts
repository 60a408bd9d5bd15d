import { type Access, statusOf } from './access.ts';
import { marked, markerOf } from './markers.ts';

export interface PullState {
  isOpen: boolean;
  isDraft: boolean;
  isByBot: boolean;
  head: string;
  baseBranch: string;
  /** The base when the pull request was last pushed to. */
  base: string;
}

export interface OwnReview {
  id: number;
  commit: string | null;
  body: string;
  isDraft: boolean;
}

export interface InlineComment {
  path: string;
  startLine: number;
  endLine: number;
  body: string;
}

export interface ReviewContent {
  body: string;
  comments: InlineComment[];
}

const PAGE = { per_page: 100 };

/** All that docwren reads from, and writes to, a pull request. Its title and body are not among them. */
export class PullRequest {
  readonly #repo: { owner: string; repo: string };
  readonly #pull: { owner: string; repo: string; pull_number: number };

  constructor(
    readonly access: Access,
    readonly number: number,
  ) {
    this.#repo = { owner: access.repository.owner, repo: access.repository.name };
    this.#pull = { ...this.#repo, pull_number: number };
  }

  get #octokit() {
    return this.access.octokit;
  }

  async state(): Promise<PullState> {
    const { state, draft, user, head, base } = (await this.#octokit.pulls.get(this.#pull)).data;
    return {
      isOpen: state === 'open',
      isDraft: draft === true,
      isByBot: user.type === 'Bot',
      head: head.sha,
      baseBranch: base.ref,
      base: base.sha,
    };
  }

  /** The diff as GitHub shows it, by path, for whatever the head is now. Binary and huge files are absent. */
  async patches(): Promise<Map<string, string>> {
    const files = await this.#octokit.paginate(this.#octokit.pulls.listFiles, { ...this.#pull, ...PAGE });
    return new Map(files.flatMap(({ filename, patch }) => (patch ? [[filename, patch]] : [])));
  }

  async ownReviews(): Promise<OwnReview[]> {
    const reviews = await this.#octokit.paginate(this.#octokit.pulls.listReviews, { ...this.#pull, ...PAGE });
    return reviews
      .filter(({ user }) => user?.login === this.access.self)
      .map(({ id, commit_id, body, state }) => ({ id, commit: commit_id, body, isDraft: state === 'PENDING' }));
  }

  async ownSuggestions(): Promise<{ commentId: number; suggestionId: string; thumbsDown: number }[]> {
    const comments = await this.#octokit.paginate(this.#octokit.pulls.listReviewComments, { ...this.#pull, ...PAGE });
    return comments.flatMap(({ id, user, body, reactions }) => {
      const marker = user?.login === this.access.self ? markerOf(body) : null;
      return marker?.kind === 'suggestion'
        ? [{ commentId: id, suggestionId: marker.id, thumbsDown: reactions?.['-1'] ?? 0 }]
        : [];
    });
  }

  async thumbedDownBy(commentId: number): Promise<string[]> {
    const request = { ...this.#repo, ...PAGE, comment_id: commentId, content: '-1' } as const;
    const reactions = await this.#octokit.paginate(this.#octokit.reactions.listForPullRequestReviewComment, request);
    return reactions.flatMap(({ user }) => user?.login ?? []);
  }

  /** Never approves or blocks. A draft is visible to nobody else. Returns the review's id. */
  async createReview(commit: string, content: ReviewContent, as: 'draft' | 'submitted'): Promise<number> {
    const comments = content.comments.map(({ path, startLine, endLine, body }) => ({
      path,
      body,
      line: endLine,
      side: 'RIGHT',
      ...(startLine < endLine && { start_line: startLine, start_side: 'RIGHT' }),
    }));
    const event = as === 'submitted' ? 'COMMENT' : undefined;
    const request = { ...this.#pull, commit_id: commit, event, body: content.body, comments } as const;
    return (await this.#octokit.pulls.createReview(request)).data.id;
  }

  async deleteDraft(id: number): Promise<void> {
    await this.#octokit.pulls.deletePendingReview({ ...this.#pull, review_id: id });
  }

  /** Keeps one comment of each kind in the conversation, updated in place. */
  async keepComment(kind: 'summary' | 'settings', text: string): Promise<void> {
    const { issues } = this.#octokit;
    const issue = { ...this.#repo, issue_number: this.number };
    const comments = await this.#octokit.paginate(issues.listComments, { ...issue, ...PAGE });
    const own = comments.find(
      ({ user, body = '' }) => user?.login === this.access.self && markerOf(body)?.kind === kind,
    );
    const body = marked({ kind }, text);
    if (!own) await issues.createComment({ ...issue, body });
    else if (own.body !== body) await issues.updateComment({ ...this.#repo, comment_id: own.id, body });
  }

  /** Shows that a command was heard. False when its comment has been deleted. */
  async acknowledge(commentId: number): Promise<boolean> {
    const reaction = { ...this.#repo, comment_id: commentId, content: 'eyes' } as const;
    return (await unlessAbsent(this.#octokit.reactions.createForIssueComment(reaction))) !== null;
  }

  /** Asks GitHub, because a comment's `author_association` is no access level. */
  async canWrite(username: string): Promise<boolean> {
    const answer = await unlessAbsent(this.#octokit.repos.getCollaboratorPermissionLevel({ ...this.#repo, username }));
    return answer?.data.permission === 'admin' || answer?.data.permission === 'write';
  }
}

function unlessAbsent<T>(request: Promise<T>): Promise<T | null> {
  return request.catch((error) => (statusOf(error) === 404 ? null : Promise.reject(error)));
}
