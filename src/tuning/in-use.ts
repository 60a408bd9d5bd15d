import { readFile } from 'node:fs/promises';
import type { Runner, WriteRequest, Writing } from '../../model-runner/protocol.ts';
import type { Workspace } from '../memory/index.ts';
import { baseOf, changeOf } from './base.ts';
import { adapterFile, idOf, keepOnly, loadLedger, type Tuned, type TuningStore, writeAdapter } from './ledger.ts';

/** One repository's adapters. */
export interface Tunings {
  store: TuningStore;
  /** Where on this machine the runner can read them. */
  folder: string;
  /** Told why the shipped weights write in place of the repository's adapter. */
  onSetAside(reason: string): void;
  onUse?(adapter: Tuned): void;
}

export type Usable = Pick<Tuned, 'languages' | 'discount'> & { file: string };

/** The same workspace, whose model writes under the repository's adapter. That is looked up at the first write. */
export function withTuning(workspace: Workspace, tunings: Tunings): Workspace {
  let found: Promise<Usable | null> | undefined;
  return { ...workspace, runner: under(workspace.runner, () => (found ??= adapterInUse(workspace, tunings))) };
}

export async function adapterInUse(
  { repository, settings }: Workspace,
  { store, folder, onSetAside, onUse }: Tunings,
): Promise<(Tuned & Usable) | null> {
  const setAside = (reason: string) => {
    onSetAside(`This repository's tuned adapter is set aside, since ${reason}.`);
    return null;
  };
  if (!settings.tuned) return null;
  const ledger = await loadLedger(store);
  if (!ledger) return setAside('its record is damaged');
  const [tuned] = ledger.adapters;
  if (!tuned) return null;
  const change = changeOf(tuned.base, await baseOf(settings.model, tuned.languages[0] ?? ''));
  if (change) return setAside(change);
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

/** Writes the adapter's languages under it, and the others as before. A request that names its own is left alone. */
export function under(runner: Runner, find: () => Promise<Usable | null>): Runner {
  async function write(request: WriteRequest): Promise<Writing[]> {
    const adapter = request.adapter === null ? await find() : null;
    if (!adapter) return runner.write(request);
    const own = request.tasks.filter(({ language }) => adapter.languages.includes(language));
    const others = request.tasks.filter((task) => !own.includes(task));
    const tuned = await runner.write({ ...request, adapter: adapter.file, tasks: own });
    const shipped = await runner.write({ ...request, tasks: others });
    for (const { summary } of tuned) summary.confidence = Math.max(0, summary.confidence - adapter.discount);
    return request.tasks.map((task) => (own.includes(task) ? tuned : shipped).shift() as Writing);
  }
  return new Proxy(runner, { get: (_, call: keyof Runner) => (call === 'write' ? write : runner[call]?.bind(runner)) });
}
