// llama.cpp, through node-llama-cpp. Usage: llama.ts FOLDER GGUF THREADS DEVICE, where FOLDER holds its node_modules.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serve, timed } from '../engine.ts';

export interface LlamaSettings {
  slots: number;
  flashAttention: boolean;
  /** Whether it guesses tokens from the prompt, as the runner does. */
  lookup: boolean;
}

/** The part of the library that is used. It is no dependency, so its own types are not at hand. */
interface Sequence {
  nextTokenIndex: number;
  adaptStateToTokens(tokens: number[], allowShift: boolean): Promise<void>;
  evaluate(tokens: number[], options: object): AsyncGenerator<number>;
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>;
}

const [folder, modelPath, threads, device] = process.argv.slice(2) as [string, string, string, string];
const library = await import(pathToFileURL(join(folder, 'node_modules/node-llama-cpp/dist/index.js')).href);
const gpu = { cuda: 'cuda', webgpu: 'vulkan' }[device] ?? false;
const llama = await library.getLlama({ gpu, build: 'never', maxThreads: Number(threads), logLevel: 'error' });
const model = await llama.loadModel({ modelPath, gpuLayers: gpu ? 'max' : 0 });

async function withSlots<T>(settings: LlamaSettings, contextSize: number, use: (slots: Sequence[]) => Promise<T>) {
  const { slots: sequences, flashAttention, lookup } = settings;
  const context = await model.createContext({
    sequences,
    contextSize,
    flashAttention,
    batchSize: 512,
    threads: Number(threads),
  });
  const slots = Array.from({ length: sequences }, () =>
    context.getSequence(lookup ? { tokenPredictor: new library.InputLookupTokenPredictor() } : {}),
  );
  return use(slots).finally(() => context.dispose());
}

/** What the slot already holds of the prompt is not read again. */
async function generate(slot: Sequence, prompt: number[], length: number): Promise<number[]> {
  await slot.adaptStateToTokens(prompt.slice(0, -1), false);
  const written: number[] = [];
  for await (const token of slot.evaluate(prompt.slice(slot.nextTokenIndex), { temperature: 0, yieldEogToken: true })) {
    if (written.push(token) === length) break;
  }
  return written;
}

await serve({
  describe: async () => `llama.cpp ${llama.llamaCppRelease.release} ${llama.gpu || 'cpu'}, ${llama.systemInfo}`,

  write({ jobs, settings }) {
    const size = Math.max(...jobs.map(({ prompt, length }) => prompt.length + length)) + 8;
    return withSlots(settings as LlamaSettings, size, async (slots) => {
      const written: number[][] = [];
      const waiting = jobs.entries();
      const work = async (slot: Sequence) => {
        for (const [at, { prompt, length }] of waiting) written[at] = await generate(slot, prompt, length);
      };
      return { time: await timed(() => Promise.all(slots.map(work))), written };
    });
  },

  phases({ prompts, steps, settings }) {
    const size = Math.max(...prompts.map(({ length }) => length)) + steps + 8;
    return withSlots({ ...(settings as LlamaSettings), slots: prompts.length, lookup: false }, size, async (slots) => {
      const each = (work: (slot: Sequence, prompt: number[]) => Promise<unknown>) =>
        timed(() => Promise.all(slots.map((slot, at) => work(slot, prompts[at] as number[]))));
      return {
        read: await each((slot, prompt) => slot.evaluateWithoutGeneratingNewTokens(prompt.slice(0, -1))),
        steps: await each((slot, prompt) => generate(slot, prompt, steps)),
      };
    });
  },
});
await llama.dispose();
