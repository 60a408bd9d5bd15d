import { mkdir, stat, statfs } from 'node:fs/promises';
import { basename } from 'node:path';
import { Unavailable } from '../errors.ts';
import { shownSize } from './files.ts';
import type { Source } from './manifest.ts';

/** Refuses to start on a model unless each folder's disk has room for what will be written there. */
export async function checkRoom({ repo }: Source, needs: [folder: string, bytes: number][]): Promise<void> {
  const byDisk = new Map<number, number>();
  for (const [folder] of needs) await mkdir(folder, { recursive: true });
  for (const [folder, bytes] of needs) {
    const { dev } = await stat(folder);
    byDisk.set(dev, (byDisk.get(dev) ?? 0) + bytes);
  }
  for (const [folder] of needs) {
    const [{ dev }, { bavail, bsize }] = await Promise.all([stat(folder), statfs(folder)]);
    const needed = byDisk.get(dev) ?? 0;
    if (needed <= bavail * bsize) continue;
    throw new Unavailable(
      `${basename(repo)} needs ${shownSize(needed)} of disk to be set up, and ${folder} has ${shownSize(bavail * bsize)}.`,
      'Free some space, or move DOCWREN_HOME or HF_HUB_CACHE to a larger disk.',
    );
  }
}
