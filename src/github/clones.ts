import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import type { Repository } from '../git/index.ts';
import type { Access } from './access.ts';
import { fetchInto } from './fetch.ts';

export interface Clone {
  repository: Repository;
  /** Until this, the clone is not removed. */
  release(): Promise<void>;
}

/** Holds a clone's size in bytes, and its time tells when the clone was last used. */
const SIZE_FILE = 'docwren-size';
/** A lock that is not refreshed for this long is a dead process's. Losing one costs a failed job at worst. */
const LOCKING = { stale: 20_000, update: 2000, realpath: false, onCompromised() {} };

/** Bare clones by repository id, within a budget. Processes on one machine may share the folder. */
export class CloneCache {
  constructor(
    private readonly folder: string,
    private readonly maxBytes: number,
  ) {}

  async open(access: Access, pull: number | null): Promise<Clone> {
    const { id } = access.repository;
    const directory = this.#directory(id);
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    // Two fetches into one repository fight over its refs.
    const unlock = await lock(directory, { ...LOCKING, retries: { retries: 7200, factor: 1, minTimeout: 250 } });
    try {
      const repository = await fetchInto(directory, access, pull);
      await writeFile(join(directory, SIZE_FILE), String(await sizeOf(repository)));
      const release = await lock(join(this.folder, `${id}.use-${randomUUID()}`), LOCKING);
      return { repository, release: () => release().catch(() => {}) };
    } finally {
      await unlock().catch(() => {});
    }
  }

  /** Removes the clones that are not wanted, then the longest unused until the rest fit. Returns the bytes left. */
  async trim(isWanted: (id: number) => boolean | Promise<boolean> = () => true): Promise<number> {
    const ids = (await this.#names()).flatMap((name) => /^(\d+)\.git$/.exec(name)?.[1] ?? []).map(Number);
    const clones = await Promise.all(ids.map(async (id) => ({ id, ...(await this.#usage(id)) })));
    let total = clones.reduce((sum, { bytes }) => sum + bytes, 0);
    for (const clone of clones) if (!(await isWanted(clone.id))) clone.usedAt = -1;
    for (const { id, bytes, usedAt } of clones.sort((a, b) => a.usedAt - b.usedAt)) {
      if ((usedAt < 0 || total > this.maxBytes) && (await this.#remove(id))) total -= bytes;
    }
    return total;
  }

  /** False when a job is using it. */
  async #remove(id: number): Promise<boolean> {
    const unlock = await lock(this.#directory(id), LOCKING).catch(() => null);
    if (!unlock) return false;
    try {
      for (const name of (await this.#names()).filter((name) => name.startsWith(`${id}.use-`))) {
        const use = join(this.folder, name);
        if (Date.now() - (await modifiedAt(use)) < LOCKING.stale) return false;
        await rm(use, { recursive: true, force: true });
      }
      await rm(this.#directory(id), { recursive: true, force: true });
      return true;
    } finally {
      await unlock().catch(() => {});
    }
  }

  async #usage(id: number): Promise<{ bytes: number; usedAt: number }> {
    const file = join(this.#directory(id), SIZE_FILE);
    return { bytes: Number(await readFile(file, 'utf8').catch(() => 0)) || 0, usedAt: await modifiedAt(file) };
  }

  #names(): Promise<string[]> {
    return readdir(this.folder).catch(() => []);
  }

  #directory(id: number): string {
    return join(this.folder, `${id}.git`);
  }
}

async function modifiedAt(path: string): Promise<number> {
  return (await stat(path).catch(() => null))?.mtimeMs ?? 0;
}

async function sizeOf(repository: Repository): Promise<number> {
  const counts = await repository.git(['count-objects', '--verbose']);
  return [...counts.matchAll(/^size.*: (\d+)$/gm)].reduce((sum, [, kibibytes]) => sum + 1024 * Number(kibibytes), 0);
}
