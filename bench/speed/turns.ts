import { encodeChat } from '../../model-runner/generation/chat.ts';
import type { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import type { ChatTemplate } from '../../model-runner/weights/manifest.ts';
import { groupBy } from '../../src/review/index.ts';
import { writeTask } from '../../test/support/write-task.ts';
import type { Turn } from './engine.ts';
import type { Asked } from './shipped.ts';

/** `said` is what the runner chose after the prompt. */
export type KnownTurn = Turn & { said: number[] };

export function sharedLength(a: number[], b: number[]): number {
  const differs = a.findIndex((token, at) => token !== b[at]);
  return differs < 0 ? a.length : differs;
}

/** What the runner was asked, as the least work in which a peer with a prompt cache could do the same. */
export function workFor(asked: Asked[], chat: ChatTemplate, tokenizer: Tokenizer) {
  const tokensOf = ({ messages }: Asked['task']) => encodeChat(messages, chat, tokenizer).tokens;
  const answered = asked.filter(({ answer }) => !answer.failure);
  const byFunction = groupBy(answered, ({ task }) => task.messages.find(({ passages }) => passages)?.content);
  const jobs = [...byFunction.values()].map((all) => {
    const earlier: number[][] = [];
    const turns = all.flatMap(({ task, answer }): KnownTurn[] => {
      const [prompt, said] = [tokensOf(task), tokenizer.encode(answer.text)];
      const whole = [...prompt, ...said];
      const known = Math.max(0, ...earlier.map((other) => sharedLength(whole, other)));
      earlier.push(whole);
      if (known === whole.length) return [];
      // A given text is only read, and another wording is written only from where it leaves an earlier one.
      const given = 'text' in task ? whole.length : known < prompt.length ? prompt.length : known + 1;
      // It takes one more token to know that a sentence has ended.
      return [{ prompt: whole.slice(0, given), length: whole.length - given + 1, said: whole.slice(given) }];
    });
    return turns.sort(({ prompt: a }, { prompt: b }) => {
      const at = sharedLength(a, b);
      return (a[at] ?? -1) - (b[at] ?? -1);
    });
  });
  const empty = tokensOf(writeTask({}));
  const length = Math.min(...jobs.flat().map(({ prompt }) => sharedLength(empty, prompt)));
  return { shared: empty.slice(0, length), jobs };
}

/** The tokens of a function that are read, with a cache that keeps its last turn, and those that are chosen. */
export function tokensIn(turns: KnownTurn[], shared: number[]) {
  const read = turns.map(({ prompt }, at) => {
    const last = turns[at - 1];
    return prompt.length - sharedLength(prompt, last ? [...last.prompt, ...last.said] : shared);
  });
  return { read: read.reduce((a, b) => a + b, 0), chosen: turns.reduce((sum, { length }) => sum + length, 0) };
}
