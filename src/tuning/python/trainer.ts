import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { ModelId, Progress } from '../../../model-runner/protocol.ts';
import type { Settings } from '../../config/index.ts';
import { UserError } from '../../errors.ts';
import { PROMPT_VERSION } from '../../review/write/prompt.ts';
import type { Budget } from '../budget.ts';
import { parseJson } from '../ledger.ts';
import type { RunFolder } from '../run.ts';
import { failureOf, TRAINING } from './program.ts';

export const FULL_DISK = /ENOSPC|EDQUOT|No space left|Disk quota/;

/** Keeps freed memory for the next tensor. Faulting it in afresh took a third of the time. */
const GLIBC_TUNABLES = 'glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000';

const LABELS = { reading: 'Reading examples', training: 'Training' };
const progressSchema = z.object({ stage: z.enum(['reading', 'training']), done: z.int(), total: z.int() });

export interface Tuning {
  python: string;
  model: ModelId;
  /** The folder of its prepared weights. */
  backbone: string;
  transfer: Settings['transfer'];
  folder: RunFolder;
  seconds: number;
  onProgress?(progress: Progress): void;
}

/** A repository that is mostly Solidity starts from the backbone's Python adapter, if one ships. */
export function transferFor(
  model: ModelId,
  languages: string[],
  { transfer }: Pick<Settings, 'transfer'>,
): Settings['transfer'] {
  const isSolidity = 2 * languages.filter((language) => language === 'solidity').length > languages.length;
  return isSolidity && existsSync(join(TRAINING, 'trained', `${model}-python.safetensors`)) ? transfer : 'none';
}

/** Goes on from what the folder holds. Returns how many pairs were read, and how many examples all its passes took. */
export async function tune(tuning: Tuning, budget: Budget): Promise<{ pairs: number; examples: number }> {
  const { python, model, backbone, transfer, folder, seconds, onProgress } = tuning;
  const { signal, giveWay } = budget.interruptions;
  const given = { model, backbone, transfer, prompt: PROMPT_VERSION, deadline: Date.now() / 1000 + seconds };
  const args = Object.entries(given).map(([name, value]) => `--${name}=${value}`);
  const threads = process.env.DOCWREN_THREADS;
  const done = { reading: 0, training: 0 };
  const failure = await failureOf(python, ['-m', 'docwren_training.tune', ...args], {
    cwd: folder.path,
    env: { GLIBC_TUNABLES, PYTHONPATH: join(TRAINING, 'src'), ...(threads && { OMP_NUM_THREADS: threads }) },
    signal,
    givesWay: Boolean(giveWay),
    onOutput(line) {
      const { data } = progressSchema.safeParse(parseJson(line));
      if (!data) return;
      done[data.stage] = data.done;
      onProgress?.({ label: LABELS[data.stage], done: data.done, total: data.total });
    },
  });
  if (!failure) return { pairs: done.reading, examples: done.training };
  if (FULL_DISK.test(failure)) throw new Error(failure);
  const wasKilled = failure.includes('ended by SIG');
  // It may be what the trainer cannot get past.
  if (!wasKilled) await rm(folder.file('checkpoint'), { force: true });
  throw new UserError(
    `Training failed, so the model in use stays in use: ${failure}.`,
    wasKilled
      ? 'If memory ran out, free 14 GB or set `model: 360m`. Train again to go on.'
      : 'Train again. If Python is at fault, correct DOCWREN_PYTHON, or delete `python` in the cache folder.',
  );
}
