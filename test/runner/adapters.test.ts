import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readAdapter } from '../../model-runner/adapters/adapter-file.ts';
import { openRunner, RunnerError } from '../../model-runner/client.ts';
import type { DecoderShape } from '../../model-runner/inference/decoder.ts';
import type { GenerateTask, Runner } from '../../model-runner/protocol.ts';
import { serveRunner } from '../../model-runner/server.ts';
import { readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { PROMPT_VERSION } from '../../src/review/write/prompt.ts';
import { prepareTestModels } from '../support/models.ts';
import { shortTask } from './short-task.ts';

const { shape, source } = (await readShippedGraph<DecoderShape>('135m', 'rotated')).manifest;
const fit = { base: `${source.repo}@${source.revision}`, promptVersion: PROMPT_VERSION, shape };
const home = mkdtempSync(join(tmpdir(), 'docwren-adapters-'));
let runner: Runner;

beforeAll(async () => {
  mkdirSync(join(home, 'adapters'));
  runner = openRunner({ home, env: await prepareTestModels() });
});

afterAll(async () => {
  await runner.close();
  rmSync(home, { recursive: true });
});

/** Bits of float16s. */
const [ONE, SIGN] = [0x3c00, 0x8000];
const LORA = Object.fromEntries(
  shape.loras.flatMap(({ name, inputs, outputs }) => [
    [`${name}.down`, [inputs, 1]],
    [`${name}.up`, [1, outputs]],
  ]),
) as Record<string, number[]>;
const PINNET = { ...LORA, ...shape.pinWeights, ...shape.discriminatorWeights };

type Fill = (name: string, index: number) => number;

function adapterBytes(layout: Record<string, number[]>, fill: Fill = () => 0, metadata = {}): Buffer {
  const entries: Record<string, object> = {};
  let offset = 0;
  const data = Buffer.concat(
    Object.entries(layout)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, dims]) => {
        const halves = new Uint16Array(dims.reduce((a, b) => a * b)).map((_, index) => fill(name, index));
        entries[name] = { dtype: 'F16', shape: dims, data_offsets: [offset, offset + halves.byteLength] };
        offset += halves.byteLength;
        return Buffer.from(halves.buffer);
      }),
  );
  const sha256 = createHash('sha256').update(data).digest('hex');
  const known = { format: 'docwren-adapter', version: '1', base: fit.base, prompt: String(PROMPT_VERSION), sha256 };
  const header = Buffer.from(JSON.stringify({ __metadata__: { ...known, ...metadata }, ...entries }));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, data]);
}

function shelve(name: string, bytes: Buffer): string {
  const path = join(home, 'adapters', `${name}.safetensors`);
  writeFileSync(path, bytes);
  return path;
}

/** Plus or minus `magnitude`, in no pattern. */
const noise = (magnitude: number, index: number) =>
  magnitude | ((Math.imul(index * index + index, 0x9e3779b1) >>> 16) & SIGN);
const noisyPins: Fill = (name, index) =>
  name.startsWith('lora') ? 0 : noise(name.endsWith('gate') ? 0x3400 : 0x2c00, index);

/** With the gates wide open, so that the noise stands well clear of rounding. */
const openPins: Fill = (name, index) => (name.endsWith('gate') ? noise(ONE, index) : noisyPins(name, index));

const reference = (name: string) => ({ name, summary: `Handle the ${name}.` });
const total = shortTask({
  name: 'total',
  code: 'def total(items): return sum(item.price for item in items)',
  references: ['order', 'basket', 'invoice'].map(reference),
});
const isEmpty = shortTask({ name: 'is_empty', code: 'def is_empty(self): return not self.items' });
const adapterOf = (name: string | null) => (name ? { name, promptVersion: PROMPT_VERSION } : undefined);
const write = async (name: string | null, tasks: GenerateTask[] = [total], by = runner) =>
  (await by.generate({ model: '135m', adapter: adapterOf(name), tasks })).map(({ text }) => text);

describe('writing under an adapter', () => {
  it('says what the backbone says while the gates are shut', async () => {
    shelve(
      'shut',
      adapterBytes(PINNET, (name, index) => (name.endsWith('gate') ? 0 : noisyPins(name, index))),
    );
    expect(await write('shut')).toEqual(await write(null));
  });

  it('changes adapter from call to call, reads a replaced file again, and leaves the backbone as it was', async () => {
    const untuned = await write(null);
    const path = shelve('mine', adapterBytes(LORA));
    expect(await write(path)).toEqual(untuned);
    shelve(
      'mine',
      adapterBytes(LORA, (_, index) => noise(0x3400, index)),
    );
    expect(await write(path)).not.toEqual(untuned);
    expect(await write(null)).toEqual(untuned);
  });

  it('gives each task of a batch its own reading', async () => {
    const beside = (noun: string) => shortTask({ code: 'x = 1', references: [reference(noun)] });
    const score = async (name: string | null, ...tasks: GenerateTask[]) => {
      // Under a file of its own, a call finds nothing cached. So equal lengths give equal rounding.
      if (name) shelve(name, adapterBytes(PINNET, openPins));
      const given = tasks.map(({ messages }) => ({ messages, text: 'Sums the prices of the items.' }));
      const answers = await runner.score({ model: '135m', adapter: adapterOf(name), tasks: given });
      return answers.map(({ logProbabilities }) => logProbabilities);
    };
    const [cat, own] = await score('first', beside('cat'), total, beside('car'));
    const [dog, again] = await score('second', beside('dog'), total, beside('bus'));
    expect(again).toEqual(own);
    expect(dog).not.toEqual(cat);
    const [untuned = []] = await score(null, total);
    expect(Math.max(...untuned.map((value, at) => Math.abs(value - (own?.[at] as number))))).toBeGreaterThan(0.3);
  });

  it("scales the attention heads by an adapter's table", async () => {
    // With its top layers' heads scaled to nothing, the model says something else.
    const scales: Fill = (name, index) =>
      name === 'head_scales' && index < (shape.layers - 8) * shape.heads ? ONE : 0;
    const table = [shape.layers, shape.heads];
    shelve('deaf', adapterBytes({ ...LORA, head_scales: table, frozen_heads: table }, scales));
    expect(await write('deaf')).not.toEqual(await write(null));
  });

  it('goes on working after a damaged one', async () => {
    shelve('cut', adapterBytes(LORA).subarray(0, -1));
    await expect(write('cut')).rejects.toThrow(RunnerError);
    await expect(write(home)).rejects.toThrow(/has no adapter/);
    expect(await write(null, [isEmpty])).toHaveLength(1);
  });

  it('takes a name or the file itself over HTTP, and no path', async () => {
    const path = shelve('served', adapterBytes(LORA));
    const server = await serveRunner(runner);
    try {
      const remote = openRunner({ home, url: server.url });
      const call = (name: string) => write(name, [isEmpty], remote);
      expect(await call(path)).toEqual(await call('served'));
      await expect(call('../adapters/served')).rejects.toThrow(/never by path/);
      await expect(call(`sent:${'0'.repeat(64)}`)).rejects.toThrow(/does not hold that adapter/);
      const body = JSON.stringify({ model: '135m', adapter: adapterOf(path), tasks: [] });
      const headers = { 'content-type': 'application/json' };
      const response = await fetch(`${server.url}/v1/generate`, { method: 'POST', headers, body });
      expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(/never by path/)]);
    } finally {
      await server.close();
    }
  });
});

describe("an adapter's file", () => {
  it('holds float16s, the smallest and largest included', async () => {
    const halves = [ONE, 0xc100, 0x0001, 0x7bff];
    const { tuning } = await readAdapter(
      shelve(
        'values',
        adapterBytes(LORA, (_, index) => halves[index] ?? 0),
      ),
      fit,
    );
    expect([...(tuning['lora.29.out.up']?.values.subarray(0, 5) ?? [])]).toEqual([1, -2.5, 2 ** -24, 65504, 0]);
  });

  const whole = adapterBytes(LORA);
  it.each([
    ['empty', Buffer.alloc(0), /is not one/],
    ['text', Buffer.from('version https://git-lfs.github.com/spec/v1'), /is not one/],
    ['of other weights', adapterBytes(LORA, undefined, { format: 'pt' }), /is not one/],
    ['cut short', whole.subarray(0, -2), /truncated or damaged/],
    ['changed in a byte', Buffer.concat([whole.subarray(0, -1), Buffer.of(1)]), /truncated or damaged/],
    ['of a later format', adapterBytes(LORA, undefined, { version: '2' }), /format 2/],
    ['for another model', adapterBytes(LORA, undefined, { base: 'other@1' }), /trained on other@1/],
    ['for another prompt', adapterBytes(LORA, undefined, { prompt: '0' }), /version 0 of the prompt/],
    ['of the wrong width', adapterBytes({ ...LORA, 'lora.29.out.up': [1, 7] }), /"lora.29.out.up"/],
    ['more than the model takes', adapterBytes({ ...LORA, embeddings: [1] }), /"embeddings"/],
    ['scaled for other heads', adapterBytes({ ...LORA, head_scales: [2, 2] }), /"head_scales"/],
    ['half a discriminator', adapterBytes({ ...LORA, 'discriminator.prior': [6] }), /does not fit/],
  ])('is refused when it is %s', async (_, bytes, message) => {
    const reading = readAdapter(shelve('bad', bytes), fit);
    await expect(reading).rejects.toThrow(RunnerError);
    await expect(reading).rejects.toThrow(message);
  });
});
