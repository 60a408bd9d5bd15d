import { endsSentence, oneLine, repeatsItself } from '../../../model-runner/generation/sentence.ts';
import { type Answer, failed } from '../../../model-runner/protocol.ts';

export interface Completion {
  /** Without the model's thoughts. */
  text: string;
  /** Whether the server stopped at the limit of tokens. */
  isCut: boolean;
  /** Whether what was cut is known to be an answer, and not thoughts. */
  ranOn?: boolean;
  hasThoughts: boolean;
  /** Empty when the server gives none. Some give the thoughts' too. */
  tokens: { token: string; logprob: number }[];
}

/** Past this many words, a reply has not ended its first sentence. */
const MAX_WORDS = 100;

/** A chat template may already have written the opening tag. */
export function answerIn(content: string): string {
  return content.replace(/^.*<\/think>|^\s*<think>.*/s, '').trim();
}

/** The first sentence of a reply, as the runner would have given it. */
export function asAnswer({ text: whole, isCut, ranOn, tokens }: Completion): Answer {
  if (isCut && !whole) return failed('The writer reached its limit of tokens before it answered.');
  const pieces = (whole.match(/[\r\n]|[^\S\r\n]*\S+/g) ?? []).slice(0, MAX_WORDS + 1);
  const end = pieces.findIndex((piece, at) => endsSentence(pieces.slice(0, at).join(''), piece));
  const words = end < 0 ? pieces : pieces.slice(0, end);
  const sentence = words.join('');
  const loops = words.some((_, at) => repeatsItself(words.slice(0, at + 1)));
  return {
    text: oneLine(sentence).replace(/^"([^"]*)"$/, '$1'),
    // What was cut even at the longer limit may be thoughts that never closed.
    complete: !loops && (!isCut || (ranOn === true && end >= 0)) && words.length <= MAX_WORDS,
    logProbabilities: logProbabilitiesOf(tokens, whole, sentence.length),
    state: [],
  };
}

/** Of the tokens that make up the answer's first characters. */
function logProbabilitiesOf(tokens: Completion['tokens'], answer: string, characters: number): number[] {
  const all = tokens.map(({ token }) => token).join('');
  const found = all.lastIndexOf(answer);
  if (found < 0) return [];
  let end = -found;
  return tokens.flatMap(({ token, logprob }) => {
    end += token.length;
    return end > 0 && end - token.length < characters ? logprob : [];
  });
}
