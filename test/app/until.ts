import { setTimeout as sleep } from 'node:timers/promises';

/** Polls for a truthy value. The benchmarks use it too, so it does without vitest. */
export async function until<T>(look: () => T | Promise<T>, seconds = 100): Promise<NonNullable<Exclude<T, false>>> {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(200)) {
    const value = await look();
    if (value) return value as NonNullable<Exclude<T, false>>;
  }
  throw new Error(`Waited ${seconds} seconds for ${look}`);
}
