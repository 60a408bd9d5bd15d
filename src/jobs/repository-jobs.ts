import { PullRequest } from '../github/index.ts';
import { countCommand, knownRepository, markIndexed, noteFates, registerRepositories } from '../store/index.ts';
import { type Allowance, allowanceOf, noAllowance } from './allowance.ts';
import { databaseRecords } from './database-records.ts';
import { indexRepository } from './index-repository.ts';
import type { CommandJob, FeedbackJob, RepositoryJob, Result, ReviewJob, Services, WriteJob } from './job.ts';
import { COMMANDS_AN_HOUR, obey } from './pull/command.ts';
import { fatesOf } from './pull/fates.ts';
import { noteFeedback } from './pull/feedback.ts';
import { addProse } from './pull/prose.ts';
import { review } from './pull/review.ts';
import { trainRepository } from './train-repository.ts';
import { Visit } from './visit.ts';

/** Until they need the model, reviews and commands wait behind none that does. */
const beforeModel = ({ queue }: Services) => noAllowance(() => queue.isModelBusy());

export function writeJob(services: Services, job: WriteJob, signal: AbortSignal): Promise<Result> {
  const { queue, reviewSeconds: seconds } = services;
  const mustGiveWay = async (turnSeconds: number) =>
    queue.stopping.aborted || (turnSeconds >= queue.pace.turnSeconds && queue.isAnotherWaiting(job.installationId));
  const allowance = allowanceOf({ seconds, spentSeconds: job.spentSeconds, signal, mustGiveWay });
  if ('isProse' in job) return visiting(services, job, signal, (visit) => addProse(visit, job), allowance);
  return 'command' in job ? commandJob(services, job, signal, allowance) : reviewJob(services, job, signal, allowance);
}

export function reviewJob(
  services: Services,
  job: ReviewJob,
  signal: AbortSignal,
  allowance = beforeModel(services),
): Promise<Result> {
  return visiting(services, job, signal, (visit) => review(visit, job), allowance);
}

export async function commandJob(
  services: Services,
  job: CommandJob,
  signal: AbortSignal,
  allowance = beforeModel(services),
): Promise<Result> {
  const ordinal = await countCommand(services.database, job);
  // Before any call to GitHub, so that a stranger cannot spend the installation's allowance.
  if (ordinal > COMMANDS_AN_HOUR + 1) return { outcome: 'too-many-commands' };
  const { installationId, repositoryId, number, commentId: requestedBy } = job;
  const requestReview = () =>
    services.queue.add({ queue: 'review', data: { installationId, repositoryId, number, requestedBy } });
  const isOverLimit = ordinal > COMMANDS_AN_HOUR;
  return visiting(services, job, signal, (visit) => obey(visit, job, { isOverLimit, requestReview }), allowance);
}

export function feedbackJob(services: Services, job: FeedbackJob, signal: AbortSignal): Promise<Result> {
  return visiting(services, job, signal, async (visit) => {
    const result = await noteFeedback(visit, job);
    const pull = new PullRequest(visit.access, job.number);
    const state = await pull.state();
    const { mergedAt } = state;
    if (mergedAt) await noteFates(services.database, { ...job, mergedAt }, await fatesOf(visit, pull, state));
    return result;
  });
}

export async function indexJob(services: Services, job: RepositoryJob, signal: AbortSignal): Promise<Result> {
  const result = await visiting(services, job, signal, indexRepository);
  if (result.outcome !== 'gone') await markIndexed(services.database, job.repositoryId);
  return result;
}

export async function trainJob(services: Services, job: RepositoryJob, signal: AbortSignal): Promise<Result> {
  if (!services.training.isOn) return { outcome: 'not-tuned', detail: 'DOCWREN_TRAIN_CRON is not set.' };
  return visiting(services, job, signal, (visit) => trainRepository(visit, services, signal));
}

async function visiting(
  services: Services,
  job: RepositoryJob,
  signal: AbortSignal,
  work: (visit: Visit) => Promise<Result>,
  allowance: Allowance = allowanceOf({ seconds: Number.POSITIVE_INFINITY, signal }),
): Promise<Result> {
  const { github, database } = services;
  const { repositoryId } = job;
  // The repository may have been transferred while the job waited.
  const known = await knownRepository(database, repositoryId);
  for (const installationId of new Set([job.installationId, known?.installationId || job.installationId])) {
    const access = await github.access(installationId, repositoryId);
    if (!access) continue;
    if (known?.installationId !== installationId) await registerRepositories(database, installationId, [repositoryId]);
    const onNotice = (text: string) => services.onNotice('warn', repositoryId, text);
    const tools = { ...services, pace: services.queue.pace, allowance, onNotice };
    return Visit.run(tools, access, databaseRecords(services, { installationId, repositoryId }, signal), work);
  }
  return { outcome: 'gone' };
}
