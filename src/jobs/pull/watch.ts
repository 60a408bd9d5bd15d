import { setTimeout as sleep } from 'node:timers/promises';
import { type PullState, secondsToWait } from '../../github/index.ts';
import type { Workspace } from '../../review/index.ts';
import type { Outcome, Result } from '../job.ts';
import type { Visit } from '../visit.ts';

/** Why work that began on one state of a pull request is no longer wanted, if it is not. */
export function overtaken(then: PullState, now: PullState): Outcome | null {
  if (then.isOpen && !now.isOpen) return 'not-for-review';
  return now.head === then.head && now.baseBranch === then.baseBranch ? null : 'superseded';
}

/**
 * Runs `work`, and stops the model when `look` gives a reason to. It asks GitHub, since a webhook may be lost or go to
 * another process, and a workflow hears none.
 */
export async function whileWanted(
  visit: Visit,
  workspace: Workspace,
  look: () => Promise<Outcome | null>,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const [unwanted, ended] = [new AbortController(), new AbortController()];
  let outcome: Outcome | null = null;
  const watch = async () => {
    while (!outcome) {
      await sleep(visit.pace.watchSeconds * 1000, null, { signal: ended.signal });
      outcome = await look().catch((error) => (secondsToWait(error, 1) === null ? null : Promise.reject(error)));
    }
    unwanted.abort();
  };
  // A rate limit ends the watch. Whoever posts looks again first.
  const watching = watch().catch(() => {});
  try {
    return await work({ ...workspace, signal: unwanted.signal });
  } catch (error) {
    if (outcome && error === unwanted.signal.reason) return { outcome };
    throw error;
  } finally {
    ended.abort();
    await watching;
  }
}
