import { type Access, PAGE, unlessAbsent } from './access.ts';
import { type Command, commandIn } from './commands.ts';
import { Conversation } from './conversation.ts';
import { markerOf } from './markers.ts';
import { Threads } from './threads.ts';

export interface PullState {
  isOpen: boolean;
  mergedAt: string | null;
  isDraft: boolean;
  author: string;
  isByBot: boolean;
  head: string;
  baseBranch: string;
  /** The base when the pull request was last pushed to. */
  base: string;
  /** Null when the head is in a fork. */
  headBranch: string | null;
  /** How many comments the conversation has. */
  comments: number;
}

export interface OwnReview {
  id: number;
  commit: string | null;
  body: string;
  isDraft: boolean;
}

export interface GivenCommand {
  command: Command;
  sender: string;
  time: number;
  /** The first comment of its thread on the diff. */
  replyTo: number | undefined;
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

/** All that docwren reads from, and writes to, a pull request. Its title and body are not among them. */
export class PullRequest {
  readonly conversation: Conversation;
  readonly threads: Threads;
  readonly #repo: { owner: string; repo: string };
  readonly #pull: { owner: string; repo: string; pull_number: number };

  constructor(
    readonly access: Access,
    readonly number: number,
  ) {
    this.#repo = { owner: access.repository.owner, repo: access.repository.name };
    this.#pull = { ...this.#repo, pull_number: number };
    this.conversation = new Conversation(access, number);
    this.threads = new Threads(access, number);
  }

  get #octokit() {
    return this.access.octokit;
  }

  async state(): Promise<PullState> {
    const { state, merged_at, draft, user, head, base, comments } = (await this.#octokit.pulls.get(this.#pull)).data;
    return {
      isOpen: state === 'open',
      mergedAt: merged_at,
      isDraft: draft === true,
      author: user.login,
      isByBot: user.type === 'Bot',
      head: head.sha,
      baseBranch: base.ref,
      base: base.sha,
      headBranch: head.repo?.id === this.access.repository.id ? head.ref : null,
      comments,
    };
  }

  /** The diff as GitHub shows it, by path, for whatever the head is now. Binary and huge files are absent. */
  async patches(): Promise<Map<string, string>> {
    const files = await this.#octokit.paginate(this.#octokit.pulls.listFiles, { ...this.#pull, ...PAGE });
    return new Map(files.flatMap(({ filename, patch }) => (patch ? [[filename, patch]] : [])));
  }

  async ownReviews(): Promise<OwnReview[]> {
    const reviews = await this.#octokit.paginate(this.#octokit.pulls.listReviews, { ...this.#pull, ...PAGE });
    // In GitHub Actions, every workflow posts under the same login.
    return reviews
      .filter(({ user, body }) => user?.login === this.access.self && markerOf(body)?.kind === 'review')
      .map(({ id, commit_id, body, state }) => ({ id, commit: commit_id, body, isDraft: state === 'PENDING' }));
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

  /** The commands that people have given here, in the conversation and on the diff, whether or not they might. */
  async commands(): Promise<GivenCommand[]> {
    const { issues, pulls } = this.#octokit;
    const comments = [
      ...(await this.#octokit.paginate(issues.listComments, { ...this.#repo, ...PAGE, issue_number: this.number })),
      ...(await this.#octokit.paginate(pulls.listReviewComments, { ...this.#pull, ...PAGE })),
    ];
    return comments.flatMap((comment) => {
      const { user, created_at, body } = comment;
      const command = commandIn(body ?? '');
      const replyTo = 'in_reply_to_id' in comment ? comment.in_reply_to_id : undefined;
      return command && user && user.type !== 'Bot'
        ? { command, sender: user.login, time: Date.parse(created_at), replyTo }
        : [];
    });
  }

  /** Asks GitHub, because a comment's `author_association` is no access level. */
  async canWrite(username: string): Promise<boolean> {
    const answer = await unlessAbsent(this.#octokit.repos.getCollaboratorPermissionLevel({ ...this.#repo, username }));
    return answer?.data.permission === 'admin' || answer?.data.permission === 'write';
  }
}
