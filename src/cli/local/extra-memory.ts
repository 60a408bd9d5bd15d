import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { UserError } from '../../errors.ts';
import { CommitTree, Repository } from '../../git/index.ts';
import type { ExtraMemory } from '../../memory/index.ts';
import { loadSettings, type SnapshotStore } from '../../review/index.ts';

const KEY = 'docwren.memoryFrom';

/** The clones named in this clone's git config. No committed file can name one, or a stranger's project could read them. */
export async function openExtraMemory(
  own: Repository,
  snapshotsOf: (root: string) => SnapshotStore,
): Promise<ExtraMemory[]> {
  const opened = new Map<string, ExtraMemory>();
  for (const named of await own.configuredPaths(KEY)) {
    const folder = resolve(own.root, named);
    try {
      if (!existsSync(folder)) throw new UserError(`${folder} does not exist.`, '');
      const repository = await Repository.open(folder);
      const { root } = repository;
      const commit = await repository.head();
      const settings = await loadSettings(new CommitTree(repository, commit));
      opened.set(root, { name: basename(root), repository, commit, settings, snapshots: snapshotsOf(root) });
    } catch (cause) {
      if (!(cause instanceof UserError)) throw cause;
      throw new UserError(
        `The git setting ${KEY} names ${folder}, which is not a repository with a commit and valid settings.`,
        `Correct it with \`git config --edit\`, or remove it with \`git config --unset-all ${KEY}\`.`,
        { cause },
      );
    }
  }
  opened.delete(own.root);
  return [...opened.values()];
}
