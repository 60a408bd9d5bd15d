import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { ModelId, Progress } from '../../../model-runner/protocol.ts';
import { UserError } from '../../errors.ts';
import { PROMPT_VERSION } from '../../review/write/prompt.ts';
import type { Budget } from '../budget.ts';
import { parseJson } from '../ledger.ts';
import type { RunFolder } from '../run.ts';
import { failureOf, TRAINING } from './program.ts';

export const FULL_DISK = /ENOSPC|EDQUOT|No space left|Disk quota/;

const progressSchema = z.object({ done: z.int(), total: z.int() });

export interface Tuning {
  python: string;
  model: ModelId;
  /** The folder of its published files. */
  backbone: string;
  folder: RunFolder;
  seconds: number;
  onProgress?(progress: Progress): void;
}

/** Trains on the folder's examples, from its checkpoint if it has one. Returns how many have been seen in all. */
export async function tune(tuning: Tuning, { interruptions: { signal, giveWay } }: Budget): Promise<number> {
  const { python, model, backbone, folder, seconds, onProgress } = tuning;
  const given = { model, backbone, prompt: PROMPT_VERSION, deadline: Date.now() / 1000 + seconds };
  const args = Object.entries(given).map(([name, value]) => `--${name}=${value}`);
  const threads = process.env.DOCWREN_THREADS;
  let seen = 0;
  const failure = await failureOf(python, ['-m', 'docwren_training.tune', ...args], {
    cwd: folder.path,
    env: { PYTHONPATH: join(TRAINING, 'src'), ...(threads && { OMP_NUM_THREADS: threads }) },
    signal,
    givesWay: Boolean(giveWay),
    onOutput(line) {
      const { data } = progressSchema.safeParse(parseJson(line));
      seen = data?.done ?? seen;
      if (data) onProgress?.({ label: 'Training', ...data });
    },
  });
  if (!failure) return seen;
  if (FULL_DISK.test(failure)) throw new Error(failure);
  const wasKilled = failure.includes('ended by SIG');
  // It may be what the trainer cannot get past.
  if (!wasKilled) await rm(folder.file('checkpoint'), { force: true });
  throw new UserError(
    `Training failed, so the model in use stays in use: ${failure}.`,
    wasKilled
      ? 'If memory ran out, free 3 GB or set `model: 135m`. Train again to go on.'
      : 'Train again. If Python is at fault, correct DOCWREN_PYTHON, or delete `python` in the cache folder.',
  );
}
