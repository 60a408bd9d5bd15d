import type { Runner } from '../../model-runner/protocol.ts';
import type { ModelChoice } from './index.ts';
import type { CallOptions, LanguageModel, ModelCard } from './language-model.ts';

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
  const asking =
    <Task>(call: (request: { model: string; tasks: Task[] }, signal?: AbortSignal) => ReturnType<Runner['score']>) =>
    async (tasks: Task[], { signal, ...how }: CallOptions = {}) =>
      tasks.length === 0 ? [] : call({ ...how, model: (await describe(signal)).id, tasks }, signal);
  return {
    describe,
    generate: asking(runner.generate.bind(runner)),
    score: asking(runner.score.bind(runner)),
    embed: (request, signal) => runner.embed(request, signal),
  };
}
