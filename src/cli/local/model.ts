import { openRunner } from '../../../model-runner/client.ts';
import type { Progress, Runner } from '../../../model-runner/protocol.ts';
import { homeFolder } from '../../config/index.ts';
import { progressReporter } from '../terminal/progress.ts';

export interface Tools {
  runner: Runner;
  onProgress(progress: Progress): void;
  onNotice(text: string): void;
}

/** Lends the model, which loads only if it is used, and shows its progress. */
export async function withRunner<T>(
  use: (tools: Tools) => Promise<T>,
  { reporter = progressReporter(), startsEarly = false } = {},
): Promise<T> {
  const { onProgress, onNotice, clear } = reporter;
  const { DOCWREN_RUNNER_URL: url, DOCWREN_RUNNER_TOKEN: token } = process.env;
  const runner = openRunner({ home: homeFolder('cache'), url, token, onProgress, onNotice, startsEarly });
  try {
    return await use({ runner, onProgress, onNotice });
  } finally {
    clear();
    await runner.close();
  }
}
