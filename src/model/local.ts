import type { Runner } from '../../model-runner/protocol.ts';
import type { ModelChoice } from './index.ts';
import type { LanguageModel, ModelCard } from './language-model.ts';

/** One of the runner's backbones, in a child process or on another machine. */
export function localModel(runner: Runner, { model, onNotice }: ModelChoice): LanguageModel {
  let card: ModelCard | undefined;
  async function describe(signal?: AbortSignal): Promise<ModelCard> {
    if (card) return card;
    const { model: id, identity, fallback } = await runner.prepare({ model }, signal);
    if (fallback) onNotice?.(`The ${id} model writes in place of the default. ${fallback}`);
    card = { id, identity: `${id} ${identity}`, isOpen: true };
    return card;
  }
  return {
    describe,
    generate: async (tasks, { signal, adapter, directions, onShare } = {}) =>
      tasks.length === 0
        ? []
        : runner.generate({ adapter, directions, model: (await describe(signal)).id, tasks }, signal, onShare),
    score: async (tasks, { signal, adapter, directions } = {}) =>
      tasks.length === 0
        ? []
        : runner.score({ adapter, directions, model: (await describe(signal)).id, tasks }, signal),
    embed: (request, signal) => runner.embed(request, signal),
  };
}
