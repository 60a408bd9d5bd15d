import { type Access, PAGE, unlessAbsent } from './access.ts';
import type { Reaction } from './conversation.ts';
import { setHidden } from './hiding.ts';
import { marked, markerOf, remarked } from './markers.ts';

export interface OwnSuggestion {
  commentId: number;
  nodeId: string;
  suggestionId: string;
  path: string;
  body: string;
  isHidden: boolean;
  thumbsUp: number;
  thumbsDown: number;
}

/** Where a thread was started. Later pushes do not move it. */
export interface ThreadPlace {
  firstCommentId: number;
  commit: string;
  path: string;
  /** Null for a comment on the whole file. */
  line: number | null;
  /** Whether `line` counts in the old file. */
  isOnOldSide: boolean;
}

const THREADS = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        nodes { isResolved comments(first: 1) { nodes { id } } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
}`;

interface ThreadsPage {
  nodes: { isResolved: boolean; comments: { nodes: { id: string }[] } }[];
  pageInfo: { hasNextPage: boolean; endCursor: string };
}

/** The comments on a pull request's diff. */
export class Threads {
  readonly #repo: { owner: string; repo: string };

  constructor(
    private readonly access: Access,
    private readonly number: number,
  ) {
    this.#repo = { owner: access.repository.owner, repo: access.repository.name };
  }

  async ownSuggestions(): Promise<OwnSuggestion[]> {
    return (await this.#own()).flatMap(({ id, node_id: nodeId, path, body, reactions, marker }) => {
      if (marker?.kind !== 'suggestion') return [];
      const { '+1': thumbsUp = 0, '-1': thumbsDown = 0 } = reactions ?? {};
      const isHidden = marker.hidden === true;
      return [{ commentId: id, nodeId, suggestionId: marker.id, path, body, isHidden, thumbsUp, thumbsDown }];
    });
  }

  async setHidden({ commentId, nodeId, suggestionId, body }: OwnSuggestion, hidden: boolean): Promise<void> {
    if (!(await setHidden(this.access, nodeId, hidden))) return;
    await this.#update(commentId, remarked({ kind: 'suggestion', id: suggestionId, hidden }, body));
  }

  async thumbedDownBy(commentId: number): Promise<string[]> {
    const { octokit } = this.access;
    const request = { ...this.#repo, ...PAGE, comment_id: commentId, content: '-1' } as const;
    const reactions = await octokit.paginate(octokit.reactions.listForPullRequestReviewComment, request);
    return reactions.flatMap(({ user }) => user?.login ?? []);
  }

  /** The node ids of the comments that start a resolved thread. The REST API does not tell. */
  async resolved(): Promise<Set<string>> {
    const ids = new Set<string>();
    for (let after: string | null = null; ; ) {
      const answer: { repository: { pullRequest: { reviewThreads: ThreadsPage } } } = await this.access.octokit.graphql(
        THREADS,
        { ...this.#repo, number: this.number, after },
      );
      const { nodes, pageInfo } = answer.repository.pullRequest.reviewThreads;
      for (const { isResolved, comments } of nodes) if (isResolved) for (const { id } of comments.nodes) ids.add(id);
      if (!pageInfo.hasNextPage) return ids;
      after = pageInfo.endCursor;
    }
  }

  /** Null when the comment has been deleted. */
  async placeOf(commentId: number): Promise<ThreadPlace | null> {
    const request = { ...this.#repo, comment_id: commentId };
    const comment = (await unlessAbsent(this.access.octokit.pulls.getReviewComment(request)))?.data;
    if (!comment) return null;
    return {
      firstCommentId: comment.in_reply_to_id ?? comment.id,
      commit: comment.original_commit_id,
      path: comment.path,
      line: comment.subject_type === 'file' ? null : (comment.original_line ?? null),
      isOnOldSide: comment.side === 'LEFT',
    };
  }

  /** Answers a command in its thread, or edits the answer that it has. GitHub takes replies to the first comment only. */
  async answer(commentId: number, { firstCommentId }: ThreadPlace, text: string): Promise<void> {
    const own = (await this.#own()).find(({ marker }) => marker?.kind === 'answer' && marker.to === commentId);
    const body = marked({ kind: 'answer', to: commentId }, text);
    if (own) return own.body === body ? undefined : this.#update(own.id, body);
    const reply = { ...this.#repo, pull_number: this.number, comment_id: firstCommentId, body };
    await this.access.octokit.pulls.createReplyForReviewComment(reply);
  }

  /** False when the comment has been deleted. */
  async react(commentId: number, content: Reaction): Promise<boolean> {
    const reaction = { ...this.#repo, comment_id: commentId, content };
    return (await unlessAbsent(this.access.octokit.reactions.createForPullRequestReviewComment(reaction))) !== null;
  }

  async #update(id: number, body: string): Promise<void> {
    await unlessAbsent(this.access.octokit.pulls.updateReviewComment({ ...this.#repo, comment_id: id, body }));
  }

  async #own() {
    const { octokit, self } = this.access;
    const request = { ...this.#repo, ...PAGE, pull_number: this.number };
    const comments = await octokit.paginate(octokit.pulls.listReviewComments, request);
    return comments.filter(({ user }) => user?.login === self).map((own) => ({ ...own, marker: markerOf(own.body) }));
  }
}
