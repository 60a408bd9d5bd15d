import { SETTINGS_PATH, type Settings, SettingsError } from '../config/index.ts';
import { CommitTree, type Repository } from '../git/index.ts';
import { type Access, type HostedRepository, isSafeBranch } from '../github/index.ts';
import type { ExtraMemory } from '../memory/index.ts';
import { loadSettings, type SnapshotStore } from '../review/index.ts';

/** Another repository of the same installation, to be read only. */
export interface Sibling {
  access: Access;
  snapshots: SnapshotStore;
}

export interface Reach {
  sibling(name: string): Promise<Sibling | null>;
  fetch(access: Access): Promise<Repository>;
}

/** Opens the repositories that `memoryFrom` names, or says which may not be used. */
export async function openExtraMemory(
  borrower: HostedRepository,
  { memoryFrom }: Settings,
  reach: Reach,
): Promise<ExtraMemory[] | SettingsError> {
  const opened: ExtraMemory[] = [];
  for (const name of new Set(memoryFrom)) {
    if (name === borrower.name.toLowerCase()) continue;
    const memory = await open(borrower, name, reach);
    // One message for every cause, so that it cannot tell a reader which private repositories exist.
    if (!memory) {
      return new SettingsError(
        SETTINGS_PATH,
        null,
        `"memoryFrom" names "${name}", whose comments cannot be used here`,
        'Remove it, or install the App on it and check its own settings. A private repository lends only to private ones that its `memoryFor` names.',
      );
    }
    opened.push(memory);
  }
  return opened;
}

async function open(borrower: HostedRepository, name: string, reach: Reach): Promise<ExtraMemory | null> {
  const sibling = await reach.sibling(name);
  if (!sibling) return null;
  const lender = sibling.access.repository;
  if ((lender.isPrivate && !borrower.isPrivate) || !isSafeBranch(lender.defaultBranch)) return null;
  const repository = await reach.fetch(sibling.access);
  const commit = await repository.resolve(`refs/heads/${lender.defaultBranch}`);
  if (commit === null) return null;
  const settings = await loadSettings(new CommitTree(repository, commit)).catch((error) =>
    error instanceof SettingsError ? null : Promise.reject(error),
  );
  // Those who can read the borrower may have no right to read the lender, so only the lender can allow it.
  if (!settings || (lender.isPrivate && !settings.memoryFor.includes(borrower.name.toLowerCase()))) return null;
  return { name: lender.name, repository, commit, settings, snapshots: sibling.snapshots };
}
