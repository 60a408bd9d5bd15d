// Reads each sentence after the old code and after the new, and tells what the change did to it.
import type { Answer, CallOptions, LanguageModel } from '../../../../model/index.ts';
import type { Excerpt } from './excerpt.ts';
import { sievePrompt } from './prompts.ts';

export interface Sifted {
  /** In nats, for each token: how much less likely it is after the new code. */
  falls: number[];
  /** How the backbone's state moved, or its products with the directions that were asked for. */
  shift: number[];
  failure?: string;
}

export async function sifted(
  model: LanguageModel,
  { language, before, after }: Excerpt,
  texts: string[],
  options: CallOptions,
): Promise<Sifted[]> {
  const tasks = [before ?? '', after].flatMap((code) =>
    texts.map((text) => ({ messages: sievePrompt(language, code), text })),
  );
  const answers = await model.score(tasks, options);
  return texts.map((_, at) => {
    const [old, now] = [answers[at], answers[texts.length + at]] as [Answer, Answer];
    return {
      falls: old.logProbabilities.map((value, token) => value - (now.logProbabilities[token] ?? value)),
      shift: now.state.map((value, index) => value - (old.state[index] ?? value)),
      failure: old.failure ?? now.failure,
    };
  });
}

export const totalOf = ({ falls }: Sifted) => falls.reduce((sum, fall) => sum + fall, 0);
