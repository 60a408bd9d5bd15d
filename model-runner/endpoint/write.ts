import type { Phrase, WriteRequest, Writing } from '../protocol.ts';
import { asWriting, earnsFields } from '../writing/outcome.ts';
import { endsSentence, likelihoodOf, oneLine, repeatsItself } from '../writing/phrase.ts';
import type { Writer } from '../writing/writer.ts';
import { chat, type Endpoint, type Message, type Reply } from './chat.ts';
import { askForField, askForSummary } from './messages.ts';

/** A reference that is expected to score less shares little more than "the" with the right summary. */
const MIN_TRUST = 10;

/** Has a larger model write, shown the references that the local discriminator passes. */
export async function writeThrough(
  endpoint: Endpoint,
  local: Pick<Writer, 'judge' | 'shipped'>,
  request: WriteRequest,
): Promise<Writing[]> {
  const judged = await local.judge(request);
  const writings: Writing[] = [];
  for (const [at, task] of request.tasks.entries()) {
    const passed = judged[at]?.filter(({ trust }) => trust === null || trust >= MIN_TRUST) ?? [];
    const messages = askForSummary(
      task,
      passed.flatMap(({ index }) => task.references[index] ?? []),
    );
    const { logProbabilities, ...said } = firstSentence(await chat(endpoint, messages));
    const summary = { ...said, complete: said.complete && (!task.opening || said.text.startsWith(`${task.opening} `)) };
    const shared: Message[] = [...messages, { role: 'assistant', content: summary.text }];

    const phrases: Phrase[] = [summary];
    const weigh = () => asWriting(task, { phrases, logProbabilities }, passed, local.shipped.calibration);
    const goesOn = summary.complete && earnsFields(task, weigh().summary);
    for (const field of task.fields) {
      const reply = goesOn ? await chat(endpoint, [...shared, askForField(field)]) : NOTHING;
      const { text, confidence, complete } = firstSentence(reply);
      phrases.push({ text, confidence, complete });
    }
    writings.push(weigh());
  }
  return writings;
}

const NOTHING: Reply = { text: '', isCut: false, tokens: [] };
/** Of a phrase from a server that gives no probabilities. */
const EVEN_ODDS = 0.5;
const THOUGHTS = /^\s*<think>.*?(?:<\/think>\s*|$)/s;

function firstSentence(reply: Reply): Phrase & { logProbabilities: number[] } {
  const answer = reply.text.replace(THOUGHTS, '').trim();
  const pieces = answer.match(/[\r\n]|[^\S\r\n]*\S+/g) ?? [];
  const end = pieces.findIndex((piece, at) => endsSentence(pieces.slice(0, at).join(''), piece));
  const words = end < 0 ? pieces : pieces.slice(0, end);
  const text = oneLine(words.join('')).replace(/^"([^"]*)"$/, '$1');
  const loops = words.some((_, at) => repeatsItself(words.slice(0, at + 1)));
  // A fence, a heading or "Here is a summary:" is no summary.
  const isProse = /^(?!```)[\p{L}`].*[^:]$/u.test(text);

  const logProbabilities = logProbabilitiesOf(reply, text.length);
  const confidence = logProbabilities.length > 0 ? likelihoodOf(logProbabilities) : EVEN_ODDS;
  return {
    text,
    confidence: text ? confidence : 0,
    complete: isProse && !loops && (end >= 0 || !reply.isCut),
    logProbabilities,
  };
}

/** Of the answer's first characters. A server may leave the thoughts out of the text, and still count their tokens. */
function logProbabilitiesOf({ tokens }: Reply, characters: number): number[] {
  const whole = tokens.map(({ token }) => token).join('');
  let end = -(THOUGHTS.exec(whole)?.[0].length ?? 0);
  return tokens.flatMap(({ token, logprob }) => {
    end += token.length;
    return end > 0 && end - token.length < characters ? logprob : [];
  });
}
