import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeWhole } from '../../../model-runner/write-whole.ts';
import { homeFolder } from '../../config/index.ts';
import { digestOf } from '../../languages/identity.ts';
import type { SnapshotStore } from '../../review/index.ts';

export function snapshotFile(owner: string, folder = 'memory'): SnapshotStore {
  const file = join(homeFolder('cache'), folder, `${digestOf([owner])}.json.gz`);
  return {
    load: () => readFile(file).catch(() => null),
    async save(bytes) {
      // It holds the repository's text, so it is for this user alone.
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      await writeWhole(file, bytes, { flush: false });
    },
  };
}

/** A clone's adapters cannot be derived from git, so they are kept with the data and not in the cache. */
export function ledgerFile(root: string): string {
  return join(homeFolder('data'), 'tuned', digestOf([root]), 'ledger.json');
}
