import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openRunner } from '../../model-runner/client.ts';
import type { Field, Reference, Runner, WriteTask, Writing } from '../../model-runner/protocol.ts';
import { prepareTestModels } from '../support/models.ts';
import { writeTask } from '../support/write-task.ts';

let runner: Runner;

beforeAll(async () => {
  runner = openRunner({ home: 'unused', env: await prepareTestModels() });
});

afterAll(() => runner.close());

const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, i) => sum + value * (b[i] as number), 0);
const embed = (texts: string[]) => runner.embed({ role: 'summary', texts });
const write = (tasks: Partial<WriteTask>[]) =>
  runner.write({ model: '135m', adapter: null, tasks: tasks.map(writeTask) });
const writeOne = async (task: Partial<WriteTask>) => (await write([task]))[0] as Writing;
const parameter = (name: string): Field => ({ kind: 'parameter', name, type: null });
const reference = (name: string, code: string, summary: string): Reference => ({ path: null, name, code, summary });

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

describe('writing with the real 135M', () => {
  const total = {
    path: 'shop/cart.py',
    name: 'Cart.total',
    code: 'def total(self, tax_rate):\n    return sum(item.price for item in self.items) * (1 + tax_rate)',
    fields: [parameter('tax_rate'), { kind: 'returns', name: null, type: 'float' } satisfies Field],
  };

  it('summarises with no references, and describes each field', async () => {
    const { summary, fields, usedReferences } = await writeOne(total);
    expect(summary).toMatchObject({ text: expect.stringMatching(/total.*\.$/), complete: true });
    expect(summary.confidence).toBeGreaterThan(0.2);
    expect(summary.confidence).toBeLessThan(1);
    expect(fields.map(({ text }) => text)).toEqual([expect.stringMatching(/tax/i), expect.stringMatching(/total/i)]);
    expect(usedReferences).toEqual([]);
  });

  it('leaves the fields of a summary that is less sure than was asked', async () => {
    const [sure, unsure] = await write([0.01, 0.99].map((fieldsFrom) => ({ ...total, fieldsFrom })));
    expect(unsure?.summary.text).toBe(sure?.summary.text);
    expect(sure?.fields.map(({ complete }) => complete)).toEqual([true, true]);
    expect(unsure?.fields.map(({ text }) => text)).toEqual(['', '']);
  });

  it("takes a sibling's wording, but not its operation or its names", async () => {
    const { summary, usedReferences } = await writeOne({
      name: 'SpannerPool.remove_listener',
      code: 'def remove_listener(self, listener): self._listeners.remove(listener)',
      references: [
        reference('Blank.summary', 'pass', ' '),
        reference(
          'KafkaPool.add_listener',
          'def add_listener(self, listener):',
          'Adds an eavesdropper to the Kafka pool.',
        ),
        reference('KafkaPool.add_hook', 'def add_hook(self, hook):', 'Adds a hook to the Kafka pool.'),
      ],
    });
    expect(summary.text).toMatch(/^Removes /);
    expect(summary.text).not.toMatch(/Kafka/);
    expect(usedReferences).toEqual([1, 2]);
  });

  it('starts with the opening, and asks when the register is a question', async () => {
    const [go, sql] = await write([
      { language: 'go', name: 'Abs', code: 'func Abs(x int) int { if x < 0 { return -x }; return x }', opening: 'Abs' },
      { language: 'sql', code: "SELECT capital FROM countries WHERE name = 'Peru'", register: 'question' },
    ]);
    expect(go?.summary.text).toMatch(/^Abs \w+s /);
    expect(sql?.summary.text).toMatch(/capital.*Peru\?$/);
  });

  it('keeps each task with its own answer as rows of the batch are reused', async () => {
    const nouns = [
      'apples',
      'invoices',
      'trains',
      'pixels',
      'students',
      'songs',
      'planets',
      'horses',
      'emails',
      'coins',
    ];
    const writings = await write(
      nouns.map((noun, index) => ({
        name: `count_${noun}`,
        code: `def count_${noun}(${noun}): return len(${noun})`,
        fields: index % 3 === 1 ? [parameter(noun)] : [],
      })),
    );
    for (const [index, { summary, fields }] of writings.entries()) {
      const said = [summary, ...fields].map(({ text }) => text).join(' ');
      expect(nouns.filter((noun) => said.includes(noun.slice(0, -1)))).toEqual([nouns[index]]);
      expect(fields).toHaveLength(index % 3 === 1 ? 1 : 0);
    }
  });

  it('finds that the same words fit their own symbol better than another', async () => {
    const opening = 'Sum the prices of the items in the cart';
    const [own, other] = await write([
      { ...total, opening },
      { name: 'connect', code: 'def connect(host): return socket.open(host)', opening },
    ]);
    expect(own?.evidence?.fit).toBeGreaterThan((other?.evidence?.fit as number) + 0.2);
  });

  it('finds a summary that is likelier with beams, and goes on to the fields', async () => {
    const tasks = [
      writeTask({ ...total, fields: [parameter('items')] }),
      writeTask({ code: 'def reset(self): self.seen = set()' }),
    ];
    const greedy = await runner.write({ model: '135m', adapter: null, tasks });
    const beams = await runner.write({ model: '135m', adapter: null, decoding: 'beam', tasks });
    const likelihood = (writings: typeof beams) => writings.reduce((sum, { evidence }) => sum + evidence.likelihood, 0);
    expect(likelihood(beams)).toBeGreaterThan(likelihood(greedy));
    expect(beams[0]?.summary.text).toMatch(/price|total/i);
    expect(beams[0]?.fields).toMatchObject([{ text: expect.stringMatching(/items/), complete: true }]);
  });

  it('answers every field of a task that is too large in every way', async () => {
    const huge = 'word_'.repeat(200_000);
    const { fields } = await writeOne({
      path: huge,
      name: huge,
      code: huge,
      facts: [huge],
      opening: huge,
      references: Array(5).fill({ path: huge, name: huge, code: huge, summary: huge }),
      fields: Array(5).fill(parameter(huge)),
    });
    expect(fields).toHaveLength(5);
  });

  it('refuses an adapter that it does not have', async () => {
    await expect(runner.write({ model: '135m', adapter: 'mine', tasks: [writeTask(total)] })).rejects.toThrow(/"mine"/);
  });
});
