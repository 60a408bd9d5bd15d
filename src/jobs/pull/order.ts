import type { PullRequest, ThreadPlace } from '../../github/index.ts';
import type { Result } from '../job.ts';
import type { Visit } from '../visit.ts';

/** A command whose sender may give it. */
export interface Order {
  visit: Visit;
  pull: PullRequest;
  argument: string;
  /** Null in the conversation. */
  thread: ThreadPlace | null;
  /** Replies where the command was given. */
  answer(text: string): Promise<Result>;
}
