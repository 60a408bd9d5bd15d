// The sieve and the judge. They know an excerpt and its sentences, and nothing of files.
import type { Answer, LanguageModel } from '../../../../model/index.ts';
import { gistOf, type Sentence, textOf } from '../sentences.ts';
import type { Excerpt } from './excerpt.ts';
import { DELETE, judgePrompt, sievePrompt } from './prompts.ts';

/** In nats. The sieve passes a sentence one of whose tokens the change made this much less likely. */
export const SUSPECT_FROM = 2;
/** In nats. A rewrite must gain this much on the sentence from the old code to the new, or it is a mere rewording. */
const GAIN_FROM = 2;
/** Where the judge has no other words to weigh against the sentence, the sieve must have been this sure. */
const DELETED_FROM = 4;
/** The judge is slow, and the sentence that fell most is usually the false one. */
const MAX_SUSPECTS = 2;
const SPARE_TOKENS = 24;

export interface Weighed {
  sentence: Sentence;
  /** How far its likelihood fell, at the token where it fell most. Null where there was no sieve. */
  fall: number | null;
  /** The judge's other words for it. */
  rewrite?: Answer;
  gain?: number;
  isFalse: boolean;
  /** Why the model could not tell. */
  failure?: string;
}

/** What the model makes of each sentence. */
export async function weigh(
  model: LanguageModel,
  excerpt: Excerpt,
  sentences: Sentence[],
  signal?: AbortSignal,
): Promise<Weighed[]> {
  const weighed: Weighed[] = sentences.map((sentence) => ({ sentence, fall: null, isFalse: false }));
  const { language, before, after } = excerpt;
  const canSift = before !== null && (await model.describe(signal)).isOpen;
  /** For each token of each text, its log-probability after the old code less that after the new. */
  const fallsOf = async (texts: string[]) => {
    const tasks = [before ?? '', after].flatMap((code) =>
      texts.map((text) => ({ messages: sievePrompt(language, code), text })),
    );
    // No state is wanted.
    const answers = await model.score(tasks, { signal, directions: [] });
    return texts.map((_, at) => {
      const [old, now] = [answers[at], answers[texts.length + at]] as [Answer, Answer];
      const falls = old.logProbabilities.map((value, token) => value - (now.logProbabilities[token] ?? value));
      return { falls, sum: falls.reduce((sum, fall) => sum + fall, 0), failure: old.failure ?? now.failure };
    });
  };

  const sifted = canSift ? await fallsOf(sentences.map((sentence) => labelled(sentence, textOf(sentence)))) : [];
  for (const [at, { falls, failure }] of sifted.entries())
    Object.assign(weighed[at] as Weighed, { fall: Math.max(0, ...falls), failure });
  const suspects = canSift
    ? weighed
        .filter(({ fall }) => (fall ?? 0) >= SUSPECT_FROM)
        .sort((a, b) => (b.fall ?? 0) - (a.fall ?? 0))
        .slice(0, MAX_SUSPECTS)
    : weighed;

  for (const one of suspects) {
    const { sentence, fall } = one;
    const text = textOf(sentence);
    const maxTokens = Math.ceil(text.length / 3) + SPARE_TOKENS;
    const task = { messages: judgePrompt(excerpt.diff, text, subjectOf(sentence)), maxTokens };
    const [reply] = (await model.generate([task], { signal, directions: [] })) as [Answer];
    if (!reply.complete) one.failure = reply.failure ?? 'The model did not finish its answer.';
    else if (gistOf({ sentence: reply.text }) === gistOf({ sentence: DELETE }))
      one.isFalse = fall === null || fall >= DELETED_FROM;
    else if (!gistOf(sentence).startsWith(gistOf({ sentence: reply.text }))) {
      one.rewrite = reply;
      const [rewritten] = canSift ? await fallsOf([labelled(sentence, reply.text)]) : [];
      if (rewritten) one.gain = (sifted[weighed.indexOf(one)]?.sum ?? 0) - rewritten.sum;
      one.isFalse = (one.gain ?? GAIN_FROM) >= GAIN_FROM;
    }
  }
  return weighed;
}

/** What an entry's tag says, which its words alone do not. */
function subjectOf({ part, name }: Sentence): string | null {
  if (part === 'result') return 'the result';
  if (part === 'exception') return `when it throws${name ? ` \`${name}\`` : ''}`;
  return name && `\`${name}\``;
}

function labelled(sentence: Sentence, text: string): string {
  const subject = subjectOf(sentence);
  return subject ? `On ${subject}: ${text}` : text;
}
