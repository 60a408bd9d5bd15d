import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { z } from 'zod';
import { writeWhole } from '../../model-runner/write-whole.ts';
import { UserError } from '../errors.ts';
import type { SnapshotStore } from '../memory/index.ts';
import { parseJson } from './ledger.ts';

const STALE_LOCK_SECONDS = 10;
const FILES = {
  state: 'run.json',
  memory: 'memory.json.gz',
  examples: 'examples.jsonl',
  checkpoint: 'checkpoint.pt',
  adapter: 'adapter.safetensors',
};

const sittingSchema = z.object({
  /** For the first of the held-out comments, in order. */
  written: z.array(z.object({ text: z.string(), confidence: z.number(), steady: z.number() })),
  losses: z.array(z.number().nullable()),
  /** Of each batch. */
  seconds: z.array(z.number()),
});
export type Sitting = z.infer<typeof sittingSchema>;

const stateSchema = z.object({
  version: z.literal(2),
  /** Of all else that the run depends on. */
  fingerprint: z.string(),
  commit: z.string(),
  cut: z.string(),
  wanted: z.int(),
  before: sittingSchema,
  trained: z.object({ id: z.string(), pairs: z.int(), examples: z.int() }).nullable(),
  after: sittingSchema,
});
export type RunState = z.infer<typeof stateSchema>;
export type Plan = Pick<RunState, 'fingerprint' | 'commit' | 'cut' | 'wanted'>;

/** A run's folder, which outlives a kill. It holds the repository's text and its states, and goes when the run has a verdict. */
export class RunFolder {
  constructor(readonly path: string) {}

  file(name: keyof typeof FILES): string {
    return join(this.path, FILES[name]);
  }

  /** A killed process's lock is waited out. */
  async alone<T>(work: () => Promise<T>): Promise<T> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    const retries = { retries: STALE_LOCK_SECONDS + 2, factor: 1, minTimeout: 1000 };
    const locking = { stale: STALE_LOCK_SECONDS * 1000, update: 1000, retries, onCompromised() {} };
    const unlock = await lock(this.path, locking).catch((error) => {
      if (error.code !== 'ELOCKED') throw error;
      throw new UserError('Another process is training on this repository.', 'Wait for it, or stop it.');
    });
    return work().finally(() => unlock().catch(() => {}));
  }

  /** Starts from the repository's snapshot, and never takes that back to the cut. */
  snapshots(own: SnapshotStore): SnapshotStore {
    return {
      load: () => readFile(this.file('memory')).catch(() => own.load()),
      save: (bytes) => writeWhole(this.file('memory'), bytes, { flush: false }),
    };
  }

  /** One that is damaged, or from another version, is begun again. */
  async unfinished(): Promise<Run | null> {
    const { data } = stateSchema.safeParse(parseJson(await readFile(this.file('state'), 'utf8').catch(() => '')));
    return data ? new Run(this, data) : null;
  }

  async begin(plan: Plan): Promise<Run> {
    await this.clear([FILES.memory]);
    const unwritten = () => ({ written: [], losses: [], seconds: [] });
    const run = new Run(this, { version: 2, ...plan, before: unwritten(), trained: null, after: unwritten() });
    await run.save();
    return run;
  }

  async clear(kept: string[] = []): Promise<void> {
    for (const name of await readdir(this.path)) {
      if (!kept.includes(name)) await rm(join(this.path, name), { force: true });
    }
  }
}

export class Run {
  constructor(
    readonly folder: RunFolder,
    readonly state: RunState,
  ) {}

  save(): Promise<void> {
    return writeWhole(this.folder.file('state'), JSON.stringify(this.state));
  }
}
