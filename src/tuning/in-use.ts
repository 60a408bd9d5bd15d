import { readFile } from 'node:fs/promises';
import type { Workspace } from '../memory/index.ts';
import { baseOf, changeOf, isCurrent } from './base.ts';
import { adapterFile, idOf, keepOnly, loadLedger, type Tuned, type TuningStore, writeAdapter } from './ledger.ts';

/** One repository's adapters. */
export interface Tunings {
  store: TuningStore;
  /** Where on this machine the runner can read them. */
  folder: string;
  /** Told why the model writes without the repository's adapter, and what a user of the CLI can do. */
  onSetAside(reason: string, remedy: string): void;
  onUse?(adapter: Tuned): void;
}

export type Usable = Pick<Tuned, 'languages' | 'discount'> & { file: string };

/** The same workspace, whose model writes under the repository's adapter. That is looked up at the first write. */
export function withTuning(workspace: Workspace, tunings: Tunings): Workspace {
  let found: Promise<Usable | null> | undefined;
  return under(workspace, () => (found ??= adapterInUse(workspace, tunings)));
}

export async function adapterInUse(
  { repository, settings, model, signal }: Workspace,
  { store, folder, onSetAside, onUse }: Tunings,
): Promise<(Tuned & Usable) | null> {
  const setAside = (reason: string, remedy = 'Run `docwren train`') => {
    onSetAside(
      `This repository's tuned adapter is set aside, since ${reason}.`,
      `${remedy}, or remove it with \`docwren train --undo\`.`,
    );
    return null;
  };
  if (!settings.tuned) return null;
  const ledger = await loadLedger(store);
  if (!ledger) return setAside('its record is damaged');
  const [tuned] = ledger.adapters;
  if (!tuned) return null;
  const { id, isOpen } = await model.describe(signal);
  if (!isOpen) return null;
  const change = changeOf(tuned.base, await baseOf(id));
  if (change) {
    return (await isCurrent(tuned.base))
      ? setAside(change, `Set \`model: ${tuned.base.model}\` to use it`)
      : setAside(change);
  }
  // Another repository may have come to stand at the same path.
  if (!(await repository.resolve(tuned.cut))) return setAside('the commits that it learned from are not here');

  const file = adapterFile(folder, tuned.id);
  const copy = await readFile(file).catch(() => null);
  if (!copy || idOf(copy) !== tuned.id) {
    const bytes = await store.read(tuned.id);
    if (!bytes || idOf(bytes) !== tuned.id) return setAside('its file is missing or damaged');
    await writeAdapter(folder, tuned.id, bytes);
    const ids = ledger.adapters.map(({ id }) => id);
    await keepOnly(folder, ids);
  }
  onUse?.(tuned);
  return { ...tuned, file };
}

/** The same workspace, which writes the adapter's languages under it, and the others as before. */
export function under(workspace: Workspace, find: () => Promise<Usable | null>): Workspace {
  async function adapterFor(language: string): Promise<Usable | null> {
    const adapter = await find();
    return adapter?.languages.includes(language) ? adapter : null;
  }
  return { ...workspace, adapterFor };
}
