import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Batch, runBatch } from '../../model-runner/generation/batch.ts';
import { GivenReply, type Reply, WrittenReply } from '../../model-runner/generation/reply.ts';
import { Token, TokenCache } from '../../model-runner/inference/token-cache.ts';

const PIECES = [' a', ' b', ' c', ' d', ' e', '\n'];
const tokenizer = {
  decode: (tokens: number[]) => tokens.map((token) => PIECES[token]).join(''),
  controlTokens: new Set<number>(),
};

type Model = (read: number[]) => Float32Array;
type Task = { prompt: number[]; maxTokens: number; variant?: number; given?: number[] };

const replyTo = ({ prompt, given, ...task }: Task): Reply =>
  given ? new GivenReply('', given) : new WrittenReply(tokenizer, prompt, task);
const outcomeOf = ({ tokens, logProbabilities, complete }: Reply) => ({ tokens, logProbabilities, complete });

/** A decoder over the real cache, whose slots hold just the tokens. It sees a token's past only through those. */
function decoderOf(model: Model, slots: number) {
  const cache = new TokenCache({ layers: 0, heads: 1, kvHeads: 1, headSize: 1 }, slots);
  const counts = { steps: 0, tokens: 0 };
  const heldBy = (token: Token) => cache.stateOf(token, 'states')[0] as number;
  const pastOf = (token: Token): number[] => (token.parent ? [...pastOf(token.parent), heldBy(token)] : []);
  const step: Batch['decoder']['step'] = async (_, { tokens, wanted }) => {
    counts.steps++;
    counts.tokens += tokens.length;
    cache.store(tokens, () => Float32Array.from(tokens, ({ id }) => id));
    return wanted.map((token) => model(pastOf(token)));
  };
  const decoder = { step } as Batch['decoder'];
  const batch: Batch = { decoder, cache, adapter: null, root: new Token(), beforeStep: async () => {} };
  const run = async (tasks: Task[], beforeStep = batch.beforeStep) => {
    const jobs = tasks.map((task) => {
      const reply = replyTo(task);
      const onEnd = (tokens: Token[]) => expect(tokens.map(heldBy)).toEqual(reply.tokens);
      return { prompt: { tokens: task.prompt, pinned: null }, reply, onEnd };
    });
    await runBatch({ ...batch, beforeStep }, jobs);
    return jobs.map(({ reply }) => outcomeOf(reply));
  };
  return { run, counts, cache };
}

test('guesses, neighbours, earlier calls and a full cache change nothing that is written or scored', async () => {
  // Every token read has a say, so that one left over from a wrong guess shows.
  const model: Model = (read) => {
    const state = read.reduce((hash, token) => (hash * 31 + token + 1) % 9973, 7);
    return Float32Array.from(PIECES, (_, token) => Math.sin(state * (token + 1)));
  };
  const plainly = (task: Task) => {
    const reply = replyTo(task);
    while (reply.next(model([...task.prompt, ...reply.tokens])) !== null);
    return outcomeOf(reply);
  };
  const tokens = (minLength: number, maxLength: number) => fc.array(fc.nat(4), { minLength, maxLength, size: 'max' });
  const task = fc.record({
    prompt: fc
      .tuple(fc.constantFrom(0, 3, 140), tokens(1, 20))
      .map(([shared, own]) => [...Array.from({ length: shared }, (_, at) => at % 5), ...own]),
    maxTokens: fc.integer({ min: 1, max: 9 }),
    variant: fc.nat(2),
    given: fc.option(tokens(0, 9), { nil: undefined }),
  });
  const calls = fc.array(fc.array(task, { maxLength: 10 }), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(calls, fc.integer({ min: 169, max: 260 }), async (all, slots) => {
      const { run, cache } = decoderOf(model, slots);
      for (const tasks of all) expect(await run(tasks)).toEqual(tasks.map(plainly));
      expect(cache.room).toBe(slots);
    }),
    { seed: 1 },
  );
});

const countsOn: Model = (read) => new Float32Array(PIECES.length).with(((read.at(-1) as number) + 1) % 6, 9);

test('a reply that the prompt holds takes fewer steps than it has tokens', async () => {
  const { run, counts } = decoderOf(countsOn, 99);
  expect(await run([{ prompt: [3, 4, 5, 0, 1, 2, 3, 4, 5], maxTokens: 9 }])).toMatchObject([
    { tokens: [0, 1, 2, 3, 4], complete: true },
  ]);
  expect(counts.steps).toBeLessThanOrEqual(4);
});

test('a start that prompts share is read once, in one call or in two', async () => {
  const { run, counts } = decoderOf(countsOn, 999);
  const ending = (token: number) => ({ prompt: [...new Array(300).fill(0), token, 4], maxTokens: 9 });
  await run([ending(1), ending(2)]);
  await run([ending(3)]);
  expect(counts.tokens).toBe(300 + 3 * 2);
});

test('a batch that is stopped holds on to nothing', async () => {
  const { run, cache } = decoderOf(countsOn, 999);
  const stop = async (share: number) => (share > 0 ? Promise.reject(new Error('cancelled')) : undefined);
  await expect(run([{ prompt: new Array(300).fill(0), maxTokens: 9 }], stop)).rejects.toThrow('cancelled');
  expect(cache.room).toBe(999);
});
