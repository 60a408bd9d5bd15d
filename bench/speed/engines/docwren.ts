// The runner's own writer, called as its process calls it. Usage: docwren.ts MODEL ADAPTER, with `shipped` or `none`.

import { readShipped, shippedTowers } from '../../../model-runner/adapters/shipped.ts';
import { Decoder } from '../../../model-runner/inference/decoder.ts';
import { currentDevice } from '../../../model-runner/inference/device.ts';
import { Encoder } from '../../../model-runner/inference/encoder.ts';
import { KvCache } from '../../../model-runner/inference/kv-cache.ts';
import { type ModelId, NO_ADAPTER, type Writing } from '../../../model-runner/protocol.ts';
import { readModelSettings } from '../../../model-runner/weights/settings.ts';
import { indexOfLargest } from '../../../model-runner/writing/phrase.ts';
import { Writer } from '../../../model-runner/writing/writer.ts';
import { homeFolder } from '../../../src/config/home.ts';
import { serve, timed } from '../engine.ts';

/** As src/review/write.ts sends them. */
const BATCH = 16;

const [model, which] = process.argv.slice(2) as [ModelId, string];
const settings = readModelSettings(homeFolder('cache'), process.env, () => {});
const decoder = await Decoder.load(model, settings);
const writer = new Writer(decoder, await readShipped(model), settings);
const adapter = which === NO_ADAPTER ? NO_ADAPTER : null;
const retriever = adapter === null ? await (await Encoder.load(settings)).tuned(shippedTowers()) : undefined;

await serve({
  describe: async () => `ONNX Runtime on ${currentDevice()}`,

  async write({ jobs }) {
    const writings: Writing[] = [];
    const time = await timed(async () => {
      for (let start = 0; start < jobs.length; start += BATCH) {
        const tasks = jobs.slice(start, start + BATCH).map(({ task }) => task);
        writings.push(...(await writer.write({ model, adapter, tasks }, retriever)));
      }
    });
    return { time, written: writings.map(({ summary }) => decoder.tokenizer.encode(` ${summary.text}`, 99)) };
  },

  async phases({ prompts, steps }) {
    const cache = new KvCache(decoder.shape, prompts.length, steps + Math.max(...prompts.map(({ length }) => length)));
    let tokens = prompts.map((prompt) => prompt.slice(-1));
    const read = await timed(async () => {
      for (const [row, prompt] of prompts.entries())
        await decoder.step(cache, row, [prompt.slice(0, -1)], { wanted: [] });
    });
    const choose = async () => {
      const logits = await decoder.step(cache, 0, tokens);
      const size = decoder.shape.vocabulary;
      tokens = tokens.map((_, row) => [indexOfLargest(logits.subarray(row * size, (row + 1) * size))]);
    };
    return {
      read,
      steps: await timed(async () => {
        for (let step = 0; step < steps; step++) await choose();
      }),
    };
  },
});
