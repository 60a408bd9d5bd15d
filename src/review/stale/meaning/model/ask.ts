// The two questions that the model answers in words.
import type { Answer, LanguageModel, Message } from '../../../../model/index.ts';
import { gistOf, type Sentence, textOf } from '../sentences.ts';
import type { Excerpt } from './excerpt.ts';
import type { Verdict } from './judge.ts';
import { DELETE, judgePrompt, mendPrompt, sieveReply } from './prompts.ts';
import { sifted, totalOf } from './sieve.ts';

const SPARE_TOKENS = 24;
/** In nats. A token that the change made this much less likely is a false word that the rewrite kept. */
const STILL_FALSE = 5;

/** The model's own word on a sentence: it repeats it, corrects it or says to delete it. */
export async function asked(
  model: LanguageModel,
  { diff }: Excerpt,
  sentence: Sentence,
  signal?: AbortSignal,
): Promise<Verdict> {
  const reply = await replyTo(model, judgePrompt(diff, sentence), sentence, signal);
  if (!reply.complete)
    return { sentence, isFalse: false, failure: reply.failure ?? 'The model did not finish its answer.' };
  const gist = gistOf({ sentence: reply.text });
  if (gist === gistOf({ sentence: DELETE })) return { sentence, isFalse: true };
  return gistOf(sentence).startsWith(gist) ? { sentence, isFalse: false } : { sentence, isFalse: true, rewrite: reply };
}

/** The model's correction of a false sentence, if it fits the new code better than the old. */
export async function mended(
  model: LanguageModel,
  excerpt: Excerpt,
  sentence: Sentence,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  const reply = await replyTo(model, mendPrompt(excerpt.diff, sentence), sentence, signal);
  if (!reply.complete || gistOf({ sentence: reply.text }) === gistOf(sentence)) return undefined;
  const [one] = await sifted(model, excerpt, [sieveReply(sentence, reply.text)], { signal, directions: [] });
  return one && totalOf(one) < 0 && Math.max(...one.falls) < STILL_FALSE ? reply : undefined;
}

async function replyTo(model: LanguageModel, messages: Message[], sentence: Sentence, signal?: AbortSignal) {
  const maxTokens = Math.ceil(textOf(sentence).length / 3) + SPARE_TOKENS;
  return (await model.generate([{ messages, maxTokens }], { signal, directions: [] }))[0] as Answer;
}
