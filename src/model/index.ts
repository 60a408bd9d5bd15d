// The one interface to any language model, and the choice between the runner and an endpoint.
import type { ModelId, Runner } from '../../model-runner/protocol.ts';
import type { LanguageModel } from './language-model.ts';
import { localModel } from './local.ts';

export type { Answer, GenerateTask, Message, ScoreTask } from '../../model-runner/protocol.ts';
export { withCache } from './cache.ts';
export type { CallOptions, LanguageModel, ModelCard } from './language-model.ts';

export interface ModelChoice {
  /** Without it, the default backbone where the machine can run it. */
  model?: ModelId;
  onNotice?(text: string): void;
}

/** The model at `DOCWREN_WRITER_URL` if that is set, else one of the runner's. Nothing is loaded until it is asked. */
export function openModel(runner: Runner, choice: ModelChoice, env = process.env): LanguageModel {
  const local = localModel(runner, choice);
  if (!env.DOCWREN_WRITER_URL) return local;
  let opened: Promise<LanguageModel> | undefined;
  // Its HTTP client is slow to load, and most runs write nothing.
  const endpoint = () =>
    (opened ??= import('./endpoint/index.ts').then(({ endpointModel }) => endpointModel(env, local, choice.onNotice)));
  return {
    describe: async (signal) => (await endpoint()).describe(signal),
    generate: async (tasks, options) => (await endpoint()).generate(tasks, options),
    score: async (tasks, options) => (await endpoint()).score(tasks, options),
    embed: local.embed,
  };
}
