import { type PullRequest, staleNotice } from '../../github/index.ts';
import { check, type Target, type Workspace } from '../../review/index.ts';
import type { Visit } from '../visit.ts';

interface Change {
  workspace: Workspace;
  target: Target;
  head: string;
  /** The ids of what was said or dismissed. */
  silenced: Set<string>;
}

/** A head has one review. While that waits for the model, this comment names the stale comments that need none. */
export class StaleNotice {
  #isCurrent = false;

  constructor(
    private readonly visit: Visit,
    private readonly pull: PullRequest,
    /** An earlier turn or head may have left one. */
    private isUp: boolean,
  ) {}

  async post({ workspace, target, head, silenced }: Change): Promise<void> {
    if (this.#isCurrent) return;
    const { visit, pull } = this;
    const { suggestions } = await check(workspace, target, { structureOnly: true });
    const news = suggestions.filter(({ id }) => !silenced.has(id)).slice(0, workspace.settings.maxSuggestions);
    this.#isCurrent = true;
    if (news.length === 0) return this.remove();
    const text = staleNotice(news, visit.access.repository.url, head);
    // First, since a post that is answered with an error may still appear.
    this.isUp = true;
    await visit.records.posting(pull.number, () => pull.conversation.keep('stale', text));
  }

  async remove(): Promise<void> {
    if (this.isUp) await this.pull.conversation.remove('stale');
    this.isUp = false;
  }
}
