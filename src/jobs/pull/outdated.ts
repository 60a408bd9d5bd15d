import { doubtfulPaths, type PullRequest } from '../../github/index.ts';
import type { Skipped } from '../../review/index.ts';

interface Standing {
  /** For the id of each suggestion that was made, the ids that it has after renames. */
  said: Map<string, string[]>;
  /** What the head would be told if nothing had been said yet. */
  due: Set<string>;
  skipped: Skipped[];
}

/** Hides our suggestions that no longer apply. One that applies again comes back, as it is never made twice. */
export async function hideOutdated(pull: PullRequest, { said, due, skipped }: Standing): Promise<void> {
  const doubtful = doubtfulPaths(skipped);
  for (const comment of await pull.threads.ownSuggestions()) {
    const isDue = (said.get(comment.suggestionId) ?? [comment.suggestionId]).some((id) => due.has(id));
    if (isDue && comment.isHidden) await pull.threads.setHidden(comment, false);
    if (!isDue && !comment.isHidden && !doubtful.has(comment.path)) await pull.threads.setHidden(comment, true);
  }
}
