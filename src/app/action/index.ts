// The GitHub Action: turns a workflow's event into the job that the App would run, with no queue and no database.
import { appendFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../errors.ts';
import { isForbidden, secondsToWait, statusOf } from '../../github/index.ts';
import {
  indexRepository,
  type Job,
  obey,
  type Records,
  type Result,
  review,
  type Tools,
  Visit,
} from '../../jobs/index.ts';
import type { SnapshotStore } from '../../review/index.ts';
import { readServiceSettings } from '../environment.ts';
import { readContext } from './context.ts';

const ATTEMPTS = 3;
/** A workflow is billed while it waits. */
const MAX_WAIT_SECONDS = 300;
/** GitHub shows no summary at all for a step that writes more. */
const MAX_SUMMARY_BYTES = 1024 * 1024;
const TOO_LONG = "docwren's suggestions are too long for a job summary. `docwren suggest` shows them.";

/** Does the one job that a workflow's event calls for, as the App would. Null when it calls for none. */
export async function runAction(
  env: NodeJS.ProcessEnv,
  tools: Tools,
  snapshotsOf: (repositoryId: number) => SnapshotStore,
): Promise<Result | null> {
  const { pace } = readServiceSettings({ DOCWREN_RETRY_SECONDS: env.DOCWREN_RETRY_SECONDS });
  const context = await readContext(env, pace);
  if (!context) return null;
  const { job, access } = context;
  const records = workflowRecords(snapshotsOf(access.repository.id), env.GITHUB_STEP_SUMMARY);
  for (let attempt = 1; ; attempt++) {
    try {
      const result = await Visit.run(tools, access, records, (visit) => work(visit, job));
      if (result?.outcome !== 'superseded' || attempt === ATTEMPTS) return result;
    } catch (error) {
      if (isForbidden(error) && job.queue === 'command') return { outcome: 'forbidden' };
      const status = statusOf(error);
      if (status === undefined) throw error;
      // The wait also lets a review that was answered with 502 appear, so that it is not posted again.
      const seconds = secondsToWait(error, pace.retrySeconds) ?? (status >= 500 ? pace.retrySeconds : Infinity);
      if (attempt === ATTEMPTS || seconds > MAX_WAIT_SECONDS) throw explained(error as Error, seconds);
      await sleep(seconds * 1000);
    }
  }
}

async function work(visit: Visit, job: Job): Promise<Result | null> {
  if (job.queue === 'review') return review(visit, job.data);
  if (job.queue === 'index') return indexRepository(visit);
  if (job.queue !== 'command') return null;
  let reviewed: Result | undefined;
  const requestReview = async () => {
    reviewed = await review(visit, { ...job.data, requestedBy: job.data.commentId });
  };
  const result = await obey(visit, job.data, { isOverLimit: false, requestReview });
  return reviewed ?? result;
}

/** With no database, the pull request's own comments are the whole record, and `concurrency` keeps runs apart. */
function workflowRecords(snapshots: SnapshotStore, summaryFile: string | undefined): Records {
  return {
    snapshots,
    dismissed: async () => new Set(),
    async dismiss() {},
    noteSettings: async () => true,
    posting: (_, post) => post(),
    async showInstead(markdown) {
      if (!summaryFile) throw new UserError('The token may not post.', 'Give the job `pull-requests: write`.');
      await appendFile(summaryFile, `${Buffer.byteLength(markdown) < MAX_SUMMARY_BYTES ? markdown : TOO_LONG}\n`);
    },
  };
}

function explained(cause: Error, seconds: number): UserError {
  const remedy = Number.isFinite(seconds)
    ? 'Run the job again later.'
    : 'Give the job `contents: read` and `pull-requests: write`.';
  return new UserError(`GitHub answered ${statusOf(cause)}: ${cause.message.replace(/\.$/, '')}.`, remedy, { cause });
}
