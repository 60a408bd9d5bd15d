import { type Access, PAGE, unlessAbsent } from './access.ts';
import { setHidden } from './hiding.ts';
import { type Marker, marked, markerOf, remarked } from './markers.ts';

/** The comments of which a pull request has one at most. */
type Kept = 'summary' | 'settings' | 'muted' | 'stale';

export interface OwnComment {
  id: number;
  nodeId: string;
  body: string;
  marker: Marker;
}

export type Reaction = 'eyes' | '+1';

export const isHidden = ({ marker }: OwnComment) => 'hidden' in marker && marker.hidden === true;

/** A pull request's conversation tab. */
export class Conversation {
  readonly #repo: { owner: string; repo: string };

  constructor(
    private readonly access: Access,
    private readonly number: number,
  ) {
    this.#repo = { owner: access.repository.owner, repo: access.repository.name };
  }

  async own(): Promise<OwnComment[]> {
    const { octokit, self } = this.access;
    const request = { ...this.#repo, ...PAGE, issue_number: this.number };
    return (await octokit.paginate(octokit.issues.listComments, request)).flatMap(
      ({ id, node_id, user, body = '' }) => {
        const marker = user?.login === self ? markerOf(body) : null;
        return marker ? [{ id, nodeId: node_id, body, marker }] : [];
      },
    );
  }

  /** Keeps one comment of the kind, updated in place. */
  async keep(kind: Kept, text: string, state: { argument?: string; finished?: string } = {}): Promise<void> {
    const own = (await this.own()).find(({ marker }) => marker.kind === kind);
    const body = marked({ kind, ...state }, text);
    if (!own) return this.#create(body);
    if (isHidden(own)) await setHidden(this.access, own.nodeId, false);
    if (own.body !== body) await this.#update(own.id, body);
  }

  async hide(comment: OwnComment, kind: Kept): Promise<void> {
    if (isHidden(comment) || !(await setHidden(this.access, comment.nodeId, true))) return;
    await this.#update(comment.id, remarked({ kind, hidden: true }, comment.body));
  }

  async remove(kind: Kept): Promise<void> {
    for (const { id } of (await this.own()).filter(({ marker }) => marker.kind === kind)) {
      await unlessAbsent(this.access.octokit.issues.deleteComment({ ...this.#repo, comment_id: id }));
    }
  }

  /** Answers a command, unless that has been done. */
  async answer(commentId: number, text: string): Promise<void> {
    const isAnswered = (await this.own()).some(({ marker }) => marker.kind === 'answer' && marker.to === commentId);
    if (!isAnswered) await this.#create(marked({ kind: 'answer', to: commentId }, text));
  }

  /** False when the comment has been deleted. */
  async react(commentId: number, content: Reaction): Promise<boolean> {
    const reaction = { ...this.#repo, comment_id: commentId, content };
    return (await unlessAbsent(this.access.octokit.reactions.createForIssueComment(reaction))) !== null;
  }

  async #create(body: string): Promise<void> {
    await this.access.octokit.issues.createComment({ ...this.#repo, issue_number: this.number, body });
  }

  async #update(id: number, body: string): Promise<void> {
    await this.access.octokit.issues.updateComment({ ...this.#repo, comment_id: id, body });
  }
}
