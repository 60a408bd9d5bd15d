import { forgetRepository, knownRepositories, knownRepository, registerRepositories } from '../../store/index.ts';
import type { Result, Services } from '../job.ts';

/**
 * Makes the stored repositories those on which the App is installed. Every installation is read before anything is
 * deleted, since a repository that one has lost may have been transferred to another.
 */
export async function sync(services: Services): Promise<Result> {
  const { github, database, queue } = services;
  const present = new Set<number>();
  const unreadable = new Set<number>();
  for (const { id, isSuspended } of await github.installations()) {
    const repositories = isSuspended ? null : await github.repositoriesOf(id);
    if (repositories) await registerRepositories(database, id, repositories);
    else unreadable.add(id);
    for (const repositoryId of repositories ?? []) present.add(repositoryId);
  }

  const gone: number[] = [];
  for (const { repositoryId, installationId } of await knownRepositories(database)) {
    if (present.has(repositoryId) || unreadable.has(installationId)) continue;
    // A list that changes between its pages can skip an entry.
    if (!(await github.access(installationId, repositoryId))) gone.push(repositoryId);
  }
  if (gone.length > 0) await queue.forget(gone);
  for (const repositoryId of gone) await forgetRepository(database, repositoryId);
  await trimClones(services);
  return { outcome: 'synced', forgotten: gone.length };
}

/** Each worker does this for its own disk. Returns the bytes that are left. */
export function trimClones({ clones, database }: Pick<Services, 'clones' | 'database'>): Promise<number> {
  return clones.trim(async (id) => (await knownRepository(database, id)) !== undefined);
}
