// The work that no webhook asks for: missed deliveries, installations, and the schedules.
import { dropExpiredHolds, dropOldCommands, knownRepositories } from '../../store/index.ts';
import type { Result, Services, UpkeepJob } from '../job.ts';
import type { JobQueue } from '../queue.ts';
import { redeliver } from './redeliver.ts';
import { sync } from './sync.ts';

const REDELIVERY_CRON = '*/10 * * * *';

/** Sets the schedules, and catches up on what happened while nothing was running. */
export async function scheduleUpkeep(
  queue: JobQueue,
  crons: { reindexCron: string; trainCron?: string },
): Promise<void> {
  await queue.schedule('reindex', crons.reindexCron);
  await queue.schedule('train', crons.trainCron);
  await queue.schedule('redeliver', REDELIVERY_CRON);
  for (const task of ['sync', 'redeliver'] as const) await queue.add({ queue: 'upkeep', data: { task } });
}

export async function upkeepJob(services: Services, { task }: UpkeepJob): Promise<Result> {
  const { database, queue } = services;
  await dropExpiredHolds(database);
  await dropOldCommands(database);
  if (task === 'redeliver') return redeliver(services);
  const result = await sync(services);
  for (const { isIndexed, ...data } of await knownRepositories(database)) {
    if (task === 'reindex' || !isIndexed) await queue.add({ queue: 'index', data });
    if (task === 'train') await queue.add({ queue: 'train', data });
  }
  return result;
}
