import { join } from 'node:path';
import envPaths from 'env-paths';
import { openRunner } from '../../model-runner/client.ts';

/** Outlives test runs, so that each model is downloaded and quantised once on a machine. */
const SHARED_HOME = process.env.DOCWREN_TEST_HOME || envPaths('docwren-test', { suffix: '' }).cache;

export type ModelEnv = { DOCWREN_MODELS: string };

let prepared: Promise<ModelEnv> | undefined;

/**
 * Prepares the 135M and MiniLM, and returns the variables under which any `home` uses them with no network.
 * Pass them as `openRunner({ home, env })`, or add them to a spawned CLI's environment. Call it in `beforeAll`.
 * The test must name the `135m`, or it would load the default model.
 */
export function prepareTestModels(): Promise<ModelEnv> {
  prepared ??= prepare();
  return prepared;
}

async function prepare(): Promise<ModelEnv> {
  const runner = openRunner({ home: SHARED_HOME });
  try {
    await runner.embed({ role: 'summary', texts: ['ready'] });
    await runner.prepare({ model: '135m' });
  } finally {
    await runner.close();
  }
  return { DOCWREN_MODELS: join(SHARED_HOME, 'models') };
}
