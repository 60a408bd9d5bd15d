import type { GitHubApp } from '../github/index.ts';
import type { Workspace } from '../review/index.ts';
import type { Database } from '../store/index.ts';

/** Ids only: names and heads may have changed by the time the job runs, so it looks them up. */
export interface PullRequestJob {
  installationId: number;
  repositoryId: number;
  number: number;
}

export interface CommandJob extends PullRequestJob {
  commentId: number;
  sender: string;
}

export interface FeedbackJob extends PullRequestJob {
  /** The comments of a thread that was just resolved. */
  resolved: number[];
}

/** What the jobs of one process share. */
export interface Services extends Pick<Workspace, 'runner' | 'parser'> {
  github: GitHubApp;
  database: Database;
  /** The folder of bare clones. */
  clones: string;
}

/** How a job ended, for the log and the metrics. */
export type Outcome =
  | 'posted'
  | 'noted'
  | 'nothing-to-say'
  | 'outside-diff'
  | 'already-reviewed'
  | 'not-for-review'
  | 'branch-merge'
  /** The pull request changed during the job, which is then queued again. */
  | 'superseded'
  | 'bad-settings'
  | 'not-permitted'
  /** The App was removed from the repository, or the command deleted. */
  | 'gone';

export interface Result {
  outcome: Outcome;
  inlineComments?: number;
}
