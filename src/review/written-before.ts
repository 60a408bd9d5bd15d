import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Runner, WriteRequest, Writing } from '../../model-runner/protocol.ts';
import type { SnapshotStore } from '../memory/index.ts';

const VERSION = 1;
/** About 200 KB when stored. */
export const KEPT_WRITINGS = 1000;

/** The same runner, which is asked nothing twice. `store` is one repository's, since what was written is its text. */
export function withWritings(runner: Runner, store: SnapshotStore): Runner {
  const write = (request: WriteRequest) => writeOnce(runner, store, request);
  return new Proxy(runner, { get: (_, call: keyof Runner) => (call === 'write' ? write : runner[call]?.bind(runner)) });
}

async function writeOnce(runner: Runner, store: SnapshotStore, request: WriteRequest): Promise<Writing[]> {
  const writer = request.tasks.length > 0 && (await writerOf(runner, request));
  if (!writer) return runner.write(request);
  const keys = request.tasks.map((task) => hash('sha256', JSON.stringify([writer, task]), 'base64'));
  const known = await load(store);
  const unknown = new Map(
    request.tasks.flatMap((task, at) => (known.has(keys[at] as string) ? [] : [[keys[at], task]])),
  );
  if (unknown.size > 0) {
    const written = await runner.write({ ...request, tasks: [...unknown.values()] });
    for (const [at, key] of [...unknown.keys()].entries()) known.set(key as string, written[at] as Writing);
    // Another review may have saved meanwhile.
    const kept = await load(store);
    for (const key of keys) kept.delete(key);
    await save(store, [...kept, ...keys.map((key): [string, Writing] => [key, known.get(key) as Writing])]);
  }
  return keys.map((key) => structuredClone(known.get(key) as Writing));
}

/** All but the task that decides a writing, or null when that cannot be known. */
async function writerOf(runner: Runner, { tasks, adapter, ...how }: WriteRequest): Promise<object | null> {
  const identity = await runner.identify?.();
  if (!identity) return null;
  if (adapter === null) return { identity, ...how };
  // One that is named may be replaced where the runner keeps it. One that cannot be read is the runner's to refuse.
  const bytes = isAbsolute(adapter) && (await readFile(adapter).catch(() => null));
  return bytes ? { identity, ...how, adapter: hash('sha256', bytes) } : null;
}

/** The least recently used is first. What is damaged, or from another version, is simply written again. */
async function load(store: SnapshotStore): Promise<Map<string, Writing>> {
  try {
    const { version, writings } = JSON.parse(String(await promisify(gunzip)((await store.load()) ?? '')));
    return new Map(version === VERSION ? writings : []);
  } catch {
    return new Map();
  }
}

async function save(store: SnapshotStore, writings: [string, Writing][]): Promise<void> {
  const stored = JSON.stringify({ version: VERSION, writings: writings.slice(-KEPT_WRITINGS) });
  // A cache that cannot be written must not cost the review.
  await store.save(await promisify(gzip)(stored)).catch(() => {});
}
