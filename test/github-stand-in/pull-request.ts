import { type Anchored, faultInAnchor, MAX_BODY, TOO_LONG } from './anchor-rules.ts';
import { type User, user } from './app.ts';
import { applySuggestions, fencedBlocks } from './apply-suggestions.ts';
import type { FileDiff, Files } from './git-store.ts';
import { Refusal } from './refusal.ts';
import type { HostedRepository } from './repository.ts';

export interface PullRequestOptions {
  head?: string;
  base?: string;
  author?: string;
  draft?: boolean;
  title?: string;
  body?: string;
  /** The head branch lives elsewhere, so only refs/pull/N/head reaches it. */
  fork?: boolean;
}

export interface ReviewRequest {
  commit_id?: string;
  body?: string;
  event?: string;
  comments?: Anchored[];
}

export interface Review {
  id: number;
  user: User;
  state: 'PENDING' | 'COMMENTED';
  commit_id: string;
  body: string;
  comments: ThreadComment[];
}

interface Comment {
  id: number;
  user: User;
  body: string;
  reactions: string[];
  /** Why it was minimized. */
  hiddenAs?: string;
}

export interface ThreadComment extends Comment, Anchored {
  commit_id: string;
  in_reply_to_id?: number;
}

export type IssueComment = Comment;

const MAX_LISTED_FILES = 3000;

export class PullRequest {
  readonly reviews: Review[] = [];
  readonly conversation: IssueComment[] = [];
  /** People's comments on the diff, and all replies. */
  readonly remarks: ThreadComment[] = [];
  readonly options: Required<PullRequestOptions>;
  /** Who gave each inline comment a thumbs-down, by its id. */
  readonly thumbsDown = new Map<number, string[]>();
  /** The first comments of the resolved threads, by id. */
  readonly resolved = new Set<number>();
  state: 'open' | 'closed' = 'open';
  mergedAt: Date | null = null;
  head = '';
  #baseAtLastPush = '';
  #diff = { of: '', files: [] as FileDiff[] };

  constructor(
    readonly repository: HostedRepository,
    readonly number: number,
    files: Files | null,
    options: PullRequestOptions,
  ) {
    this.options = {
      head: `topic-${number}`,
      base: 'main',
      author: 'author',
      draft: false,
      fork: false,
      title: '',
      body: '',
      ...options,
    };
    if (files) this.commit(files, [this.options.base]);
    else this.#moveTo(repository.store.resolve(this.options.head));
  }

  /** The inline comments of the submitted reviews. */
  get reviewComments() {
    return this.reviews.filter(({ state }) => state !== 'PENDING').flatMap(({ comments }) => comments);
  }

  get threadComments(): ThreadComment[] {
    return [...this.reviewComments, ...this.remarks];
  }

  /** What the App has said in the conversation. */
  get answers(): IssueComment[] {
    const logins = [this.repository.site.app.bot.login, 'github-actions[bot]'];
    return this.conversation.filter((comment) => logins.includes(comment.user.login));
  }

  files(commit = this.head): FileDiff[] {
    const of = `${this.#baseAtLastPush} ${commit}`;
    if (this.#diff.of !== of) this.#diff = { of, files: this.repository.store.diff(this.#baseAtLastPush, commit) };
    return this.#diff.files.slice(0, MAX_LISTED_FILES);
  }

  read(path: string): string {
    return this.repository.store.read(this.head, path);
  }

  /** Moves the head and tells nobody. Other parents than the head make it a force-push. */
  commit(files: Files, parents = [this.head]): void {
    this.#moveTo(this.repository.store.commit(`refs/pull/${this.number}/head`, parents, files));
  }

  async push(files: Files, parents?: string[]): Promise<void> {
    this.commit(files, parents);
    await this.announce('synchronize');
  }

  /** Commits a review's suggestions as one batch. */
  async applySuggestions(review = this.reviews.at(-1) as Review): Promise<void> {
    if (review.commit_id !== this.head) throw new Error('Outdated suggestions cannot be applied.');
    const suggestions = review.comments.filter(({ body }) => fencedBlocks(body, 'suggestion').length > 0);
    const files: Files = {};
    for (const { filename, patch = '' } of this.files()) {
      const here = suggestions.filter(({ path }) => path === filename);
      if (here.length > 0) files[filename] = applySuggestions(this.read(filename), patch, here);
    }
    await this.push(files);
  }

  async changeBase(base: string): Promise<void> {
    const changes = { base: { ref: { from: this.options.base } } };
    this.options.base = base;
    this.#moveTo(this.head);
    await this.announce('edited', 'pull_request', { changes });
  }

  async close(): Promise<void> {
    this.state = 'closed';
    await this.announce('closed');
  }

  /** Squashes it onto its base, and deletes its branch. */
  async merge(at = new Date()): Promise<void> {
    const files: Files = {};
    for (const { filename, status, previous_filename } of this.files()) {
      files[filename] = status === 'removed' ? null : this.read(filename);
      if (previous_filename) files[previous_filename] = null;
    }
    this.mergedAt = at;
    this.repository.store.git(['update-ref', '-d', `refs/heads/${this.options.head}`]);
    await this.repository.push(this.options.base, files);
    await this.close();
  }

  resolveThread(commentId: number): Promise<void> {
    this.resolved.add(commentId);
    return this.announce('resolved', 'pull_request_review_thread', { thread: { comments: [{ id: commentId }] } });
  }

  async announce(action: string, event = 'pull_request', more = {}): Promise<void> {
    const pull_request = this.toJSON();
    const payload = { action, number: this.number, pull_request, sender: pull_request.user };
    await this.repository.announce(event, { ...payload, ...more });
  }

  /** Writes in the conversation. The App hears its own comments too. */
  async say(login: string, body: string): Promise<IssueComment> {
    const { site } = this.repository;
    const sender = login === site.app.bot.login ? site.app.bot : user(login);
    const comment = { id: site.nextId(), user: sender, body, reactions: [], created_at: new Date().toISOString() };
    this.conversation.push(comment);
    await this.repository.announce('issue_comment', {
      action: 'created',
      issue: { number: this.number, pull_request: { html_url: `${this.repository.url}/pull/${this.number}` } },
      // An organisation's private members look like this too, so it says nothing of access.
      comment: { id: comment.id, user: sender, body, author_association: 'CONTRIBUTOR' },
      sender,
    });
    return comment;
  }

  /** Writes on a line of the diff, or replies to a thread's first comment, which is all that GitHub allows. */
  async remark(login: string, body: string, at: Omit<Anchored, 'body'> | number): Promise<ThreadComment> {
    const first = this.threadComments.find(({ id, in_reply_to_id }) => id === at && !in_reply_to_id);
    const anchor = typeof at === 'number' ? first : { side: 'RIGHT', ...at, commit_id: this.head };
    const fault =
      anchor && (body.length > MAX_BODY ? TOO_LONG : !first && faultInAnchor({ ...anchor, body }, this.files()));
    if (!anchor || fault) throw new Refusal(422, fault || 'Parent comment not found');
    const { path, line, side, commit_id } = anchor;
    const said = { id: this.repository.site.nextId(), user: user(login), body };
    const comment = { ...said, path, line, side, commit_id, in_reply_to_id: first?.id, reactions: [] };
    this.remarks.push(comment);
    await this.announce('created', 'pull_request_review_comment', { comment: said, sender: said.user });
    return comment;
  }

  /** One bad comment refuses the whole review, without a word on which it was. */
  addReview(author: User, { commit_id = this.head, body = '', event, comments = [] }: ReviewRequest): Review {
    const files = this.files(commit_id);
    const hasDraft = this.reviews.some((review) => review.state === 'PENDING' && review.user.login === author.login);
    const fault = [
      hasDraft && 'User can only have one pending review per pull request',
      event && body === '' && 'Body is required when the event is COMMENT or REQUEST_CHANGES',
      body.length > MAX_BODY && TOO_LONG,
      ...comments.map((comment) => faultInAnchor(comment, files)),
    ].find(Boolean);
    if (fault) throw new Refusal(422, 'Unprocessable Entity', [fault]);
    const { site } = this.repository;
    const review: Review = {
      id: site.nextId(),
      user: author,
      state: event ? 'COMMENTED' : 'PENDING',
      commit_id,
      body,
      comments: comments.map((comment) => ({ ...comment, id: site.nextId(), user: author, commit_id, reactions: [] })),
    };
    this.reviews.push(review);
    return review;
  }

  toJSON() {
    const { head, base, author, draft, fork } = this.options;
    const repo = this.repository.toJSON();
    return {
      number: this.number,
      state: this.state,
      merged_at: this.mergedAt,
      draft,
      comments: this.conversation.length,
      user: user(author),
      head: { ref: head, sha: this.head, repo: fork ? { id: repo.id + 1_000_000, name: repo.name } : repo },
      base: { ref: base, sha: this.#baseAtLastPush, repo },
    };
  }

  #moveTo(commit: string): void {
    const { store } = this.repository;
    this.head = commit;
    this.#baseAtLastPush = store.resolve(this.options.base);
    const refs = [`pull/${this.number}/head`, ...(this.options.fork ? [] : [`heads/${this.options.head}`])];
    store.git(['update-ref', '--stdin'], Buffer.from(refs.map((ref) => `update refs/${ref} ${commit}\n`).join('')));
  }
}
