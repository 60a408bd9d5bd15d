import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openRunner } from '../../model-runner/client.ts';
import type { Answer, GenerateTask, Runner } from '../../model-runner/protocol.ts';
import { prepareTestModels } from '../support/models.ts';
import { writeTask } from '../support/write-task.ts';
import { shortTask } from './short-task.ts';

let runner: Runner;

beforeAll(async () => {
  runner = openRunner({ home: 'unused', env: await prepareTestModels() });
});

afterAll(() => runner.close());

const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, i) => sum + value * (b[i] as number), 0);
const embed = (texts: string[]) => runner.embed({ role: 'summary', texts });
const write = (...tasks: GenerateTask[]) => runner.generate({ model: '135m', tasks });

describe('embedding with the real MiniLM', () => {
  it('finds the summary that fits some code', async () => {
    const summaries = await embed(['Open a database connection.', 'Sum the prices in the cart.', 'Parse a date.']);
    const [code] = await runner.embed({ role: 'code', texts: ['def total(cart): return sum(i.price for i in cart)'] });
    const scores = summaries.map((summary) => dot(summary, code as Float32Array));
    expect(scores.indexOf(Math.max(...scores))).toBe(1);
  });

  it('gives any text one unit vector, whatever else is in the call', async () => {
    const texts = ['Read the file.', '', '日本語 🙂', 'x'.repeat(5_000_000), 'Close the door.', '\ud800\0'];
    const fillers = Array.from({ length: 100 }, (_, i) => `Count the ${i}.`);
    const together = await embed([...texts, ...fillers]);
    for (const [index, text] of texts.entries()) {
      const [alone] = (await embed([text])) as [Float32Array];
      expect(dot(alone, alone)).toBeCloseTo(1, 5);
      expect(Math.max(...alone.map((value, i) => Math.abs(value - (together[index]?.[i] as number))))).toBeLessThan(
        1e-6,
      );
    }
  });
});

describe('the real 135M', () => {
  const subject = {
    name: 'Cart.total',
    code: 'def total(self, tax_rate):\n    return sum(item.price for item in self.items) * (1 + tax_rate)',
  };
  const total = shortTask(subject);
  const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

  it("writes one sentence from the product's prompt, and says how far it has come", async () => {
    const shares: number[] = [];
    const request = { model: '135m', tasks: [writeTask(subject)] };
    const [answer] = (await runner.generate(request, undefined, (share) => shares.push(share))) as [Answer];
    expect(answer).toMatchObject({ text: expect.stringMatching(/(total|sum|price).*\.$/i), complete: true });
    expect(answer.logProbabilities.every((value) => value < 0)).toBe(true);
    expect(answer.state).toHaveLength(2 * 576);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toSatisfy((last) => last > 0.8 && last < 1);
  });

  it('scores its own sentence as it wrote it, and a foreign one lower', async () => {
    const [written] = (await write(total)) as [Answer];
    const tasks = [written.text, 'Opens a socket to the host.'].map((text) => ({ messages: total.messages, text }));
    const directions = [[1], [0, 2]];
    const [own, other] = (await runner.score({ model: '135m', tasks, directions })) as [Answer, Answer];
    const mean = ({ logProbabilities }: Answer) => sum(logProbabilities) / logProbabilities.length;
    expect(mean(own)).toBeCloseTo(mean(written), 1);
    expect(mean(other)).toBeLessThan(mean(own) - 1);
    const [first = 0, second = 0] = written.state;
    expect(own.state).toEqual([expect.closeTo(first, 1), expect.closeTo(2 * second, 1)]);
  });

  it('gives another wording for a variant', async () => {
    const [greedy, other] = await write(total, { ...total, variant: 1 });
    expect(other?.text).not.toBe(greedy?.text);
  });

  it('keeps each task of a batch with its own answer', async () => {
    const nouns = ['apples', 'invoices', 'trains', 'pixels', 'students', 'songs', 'planets', 'horses'];
    const answers = await write(
      ...nouns.map((noun) => shortTask({ name: `count_${noun}`, code: `def count_${noun}(${noun}): ...` })),
    );
    const named = answers.map(({ text }) => nouns.filter((noun) => text.includes(noun.slice(0, -1))));
    expect(named).toEqual(nouns.map((noun) => [noun]));
  });

  it('fails only the task whose prompt is too long', async () => {
    const long = (content: string) => ({ messages: [{ role: 'user' as const, content }], maxTokens: 9 });
    const answers = await write(long('word_'.repeat(200_000)), total, long('1 '.repeat(4000)));
    const tooLong = expect.stringMatching(/longer than the \d+ tokens/);
    expect(answers.map(({ failure }) => failure)).toEqual([tooLong, undefined, tooLong]);
  });

  it('stops a call that is cancelled, and answers the next', async () => {
    const stop = new AbortController();
    const request = { model: '135m', tasks: [shortTask({ code: 'x = 1\n'.repeat(500) })] };
    const call = runner.generate(request, stop.signal, (share) => share > 0 && stop.abort(new Error('Replaced')));
    await expect(call).rejects.toThrow('Replaced');
    expect(await write(total)).toMatchObject([{ complete: true }]);
  });
});
