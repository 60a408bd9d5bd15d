import { join } from 'node:path';
import { openRunner } from '../../model-runner/client.ts';
import type { ModelId } from '../../model-runner/protocol.ts';
import { homeFolder } from '../../src/config/index.ts';

/** Prepares the encoder, and a writer if one is named. Returns the variable under which any home uses them. */
export async function preparedModels(model?: ModelId): Promise<{ DOCWREN_MODELS: string }> {
  const home = homeFolder('cache');
  const runner = openRunner({ home });
  await runner.embed({ role: 'code', texts: ['ready'] });
  if (model) await runner.prepare({ model });
  await runner.close();
  return { DOCWREN_MODELS: process.env.DOCWREN_MODELS ?? join(home, 'models') };
}
