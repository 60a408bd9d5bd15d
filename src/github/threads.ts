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
      const [isHidden, thumbsDown] = [marker.hidden === true, reactions?.['-1'] ?? 0];
      return [{ commentId: id, nodeId, suggestionId: marker.id, path, body, isHidden, thumbsDown }];
    });
  }

  async setHidden({ commentId, nodeId, suggestionId, body }: OwnSuggestion, hidden: boolean): Promise<void> {
    if (!(await setHidden(this.access, nodeId, hidden))) return;
    const text = remarked({ kind: 'suggestion', id: suggestionId, hidden }, body);
    const change = { ...this.#repo, comment_id: commentId, body: text };
    await unlessAbsent(this.access.octokit.pulls.updateReviewComment(change));
  }

  async thumbedDownBy(commentId: number): Promise<string[]> {
    const { octokit } = this.access;
    const request = { ...this.#repo, ...PAGE, comment_id: commentId, content: '-1' } as const;
    const reactions = await octokit.paginate(octokit.reactions.listForPullRequestReviewComment, request);
    return reactions.flatMap(({ user }) => user?.login ?? []);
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

  /** Answers a command in its thread, unless that has been done. GitHub takes replies to the first comment only. */
  async answer(commentId: number, { firstCommentId }: ThreadPlace, text: string): Promise<void> {
    if ((await this.#own()).some(({ marker }) => marker?.kind === 'answer' && marker.to === commentId)) return;
    const body = marked({ kind: 'answer', to: commentId }, text);
    const reply = { ...this.#repo, pull_number: this.number, comment_id: firstCommentId, body };
    await this.access.octokit.pulls.createReplyForReviewComment(reply);
  }

  /** False when the comment has been deleted. */
  async react(commentId: number, content: Reaction): Promise<boolean> {
    const reaction = { ...this.#repo, comment_id: commentId, content };
    return (await unlessAbsent(this.access.octokit.reactions.createForPullRequestReviewComment(reaction))) !== null;
  }

  async #own() {
    const { octokit, self } = this.access;
    const request = { ...this.#repo, ...PAGE, pull_number: this.number };
    const comments = await octokit.paginate(octokit.pulls.listReviewComments, request);
    return comments.filter(({ user }) => user?.login === self).map((own) => ({ ...own, marker: markerOf(own.body) }));
  }
}
