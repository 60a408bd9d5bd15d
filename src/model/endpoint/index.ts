// A language model behind OpenAI's chat completions: Ollama, llama.cpp, vLLM or a hosted one.
import { type Answer, failed, type GenerateTask } from '../../../model-runner/protocol.ts';
import type { LanguageModel } from '../language-model.ts';
import { Chat, FailedReply } from './chat.ts';
import { asAnswer } from './reply.ts';
import { readEndpoint } from './settings.ts';

/** After this many failures with no success before them, the fault is not in the prompts. */
const MAX_FIRST_FAILURES = 6;

/** Only `embed` goes to the local model. */
export function endpointModel(
  env: NodeJS.ProcessEnv,
  { embed }: Pick<LanguageModel, 'embed'>,
  onNotice?: (text: string) => void,
): LanguageModel {
  const endpoint = readEndpoint(env);
  const chat = new Chat(endpoint);
  const told = new Set<string>();
  let failuresLeft = MAX_FIRST_FAILURES;

  async function answer(task: GenerateTask, signal?: AbortSignal): Promise<Answer> {
    try {
      const completion = await chat.complete(task, signal);
      failuresLeft = Number.POSITIVE_INFINITY;
      return asAnswer(completion);
    } catch (error) {
      if (!(error instanceof FailedReply) || --failuresLeft === 0) throw error;
      if (!told.has(error.problem)) onNotice?.(`${error.problem} That sentence is left out.`);
      told.add(error.problem);
      return failed(error.problem);
    }
  }

  return {
    describe: async () => ({ id: 'endpoint', identity: `${endpoint.url} ${endpoint.model}`, isOpen: false }),
    async generate(tasks, { signal } = {}) {
      const answers: Answer[] = [];
      // One at a time, since a server on the user's machine would only queue the rest against their deadlines.
      for (const task of tasks) answers.push(await answer(task, signal));
      return answers;
    },
    score: async (tasks) => tasks.map(() => failed('An endpoint cannot score a given text.')),
    embed,
  };
}
