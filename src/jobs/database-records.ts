import { statusOf } from '../github/index.ts';
import {
  dismiss,
  dismissedIn,
  Hold,
  noteSettingsFault,
  registerRepositories,
  snapshotsOf,
  thresholdsOf,
  tuningsOf,
} from '../store/index.ts';
import { Postponed, type RepositoryJob, type Services } from './job.ts';
import type { Records } from './visit.ts';

export function databaseRecords(
  { database, queue, github, onNotice }: Services,
  { installationId, repositoryId }: RepositoryJob,
  signal: AbortSignal,
): Records {
  const { retrySeconds, timeoutSeconds } = queue.pace;
  return {
    snapshots: snapshotsOf(database, repositoryId),
    writings: snapshotsOf(database, repositoryId, 'writings'),
    tunings: {
      store: tuningsOf(database, repositoryId),
      onSetAside: (reason) => onNotice('warn', repositoryId, `${reason} The untuned model writes instead.`),
    },
    thresholdShift: async () => (await thresholdsOf(database, repositoryId))[0]?.shift ?? 0,
    dismissed: () => dismissedIn(database, repositoryId),
    dismiss: (id) => dismiss(database, repositoryId, id),
    noteSettings: async (fault, pull) => (await noteSettingsFault(database, repositoryId, fault, pull)) === pull,

    async sibling(name) {
      const access = await github.readAccess(installationId, name);
      if (!access) return null;
      await registerRepositories(database, installationId, [access.repository.id]);
      return { access, snapshots: snapshotsOf(database, access.repository.id) };
    },

    // The queue alone is not enough: a worker that was given up for dead may still be running, and a request that
    // failed, or whose sender was killed, may still take effect. The hold outlasts both.
    async posting(pull, post) {
      signal.throwIfAborted();
      const turn = new Hold(database, `posting ${repositoryId}#${pull}`);
      const length = timeoutSeconds + retrySeconds;
      if (!(await turn.take(length))) throw new Postponed(Math.min((await turn.secondsLeft()) + 1, retrySeconds));
      const renewal = setInterval(() => turn.take(length).catch(() => {}), (length * 1000) / 4);
      let unsureFor = 0;
      try {
        return await post();
      } catch (error) {
        if ((statusOf(error) ?? 500) >= 500) unsureFor = retrySeconds;
        throw error;
      } finally {
        clearInterval(renewal);
        // Failing that, it runs out.
        await turn.take(unsureFor).catch(() => {});
      }
    },
  };
}
