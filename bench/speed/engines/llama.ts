// llama.cpp, through node-llama-cpp. Usage: llama.ts FOLDER GGUF THREADS DEVICE, where FOLDER holds its node_modules.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { withScratch } from '../../languages/tools.ts';
import { serve, type Turn, timed } from '../engine.ts';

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
  saveStateToFile(path: string): Promise<unknown>;
  loadStateFromFile(path: string, risk: { acceptRisk: true }): Promise<void>;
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
    batching: { itemPrioritizationStrategy: bySlot },
    threads: Number(threads),
  });
  const slots = Array.from({ length: sequences }, () =>
    context.getSequence(lookup ? { tokenPredictor: new library.InputLookupTokenPredictor() } : {}),
  );
  return use(slots).finally(() => context.dispose());
}

/** One slot reads the tokens, and the others are given a copy. */
function fill([first, ...others]: Sequence[], tokens: number[]): Promise<void> {
  return withScratch(async (scratch) => {
    const state = join(scratch, 'state');
    await first?.evaluateWithoutGeneratingNewTokens(tokens);
    await first?.saveStateToFile(state);
    for (const slot of others) await slot.loadStateFromFile(state, { acceptRisk: true });
  });
}

/** Pauses between tokens. What the slot already holds of the prompt is not read again. */
async function* generate(slot: Sequence, rank: number, { prompt, length }: Turn): AsyncGenerator<void, number[]> {
  await slot.adaptStateToTokens(prompt.slice(0, -1), false);
  const written: number[] = [];
  const options = { temperature: 0, yieldEogToken: true, evaluationPriority: rank };
  for await (const token of slot.evaluate(prompt.slice(slot.nextTokenIndex), options)) {
    if (written.push(token) === length) break;
    yield;
  }
  return written;
}

/** Left to itself, the library starts a step before all slots have asked, and each such step reads all the weights. */
async function inStep(slots: AsyncGenerator<void>[]): Promise<void> {
  for (let open = slots; open.length > 0; ) {
    const results = await Promise.all(open.map((slot) => slot.next()));
    open = open.filter((_, at) => !results[at]?.done);
  }
}

/** llama.cpp splits a batch wherever its slots are out of order. */
function bySlot({ items }: { items: { tokens: number[]; evaluationPriority: number }[] }) {
  const sorted = items.toSorted((a, b) => a.evaluationPriority - b.evaluationPriority);
  return sorted.map((item) => ({ item, processAmount: item.tokens.length }));
}

await serve({
  describe: async () => `llama.cpp ${llama.llamaCppRelease.release} ${llama.gpu || 'cpu'}, ${llama.systemInfo}`,

  /** A function stays in one slot, so that its code is read once for all its turns. */
  write({ shared, jobs, settings }) {
    const size = Math.max(...jobs.flat().map(({ prompt, length }) => prompt.length + length)) + 8;
    return withSlots(settings as LlamaSettings, size, async (slots) => {
      await fill(slots, shared);
      const written = jobs.map((): number[][] => []);
      const waiting = jobs.entries();
      async function* work(slot: Sequence, rank: number) {
        for (const [at, turns] of waiting) {
          for (const turn of turns) {
            written[at]?.push(yield* generate(slot, rank, turn));
            yield;
          }
        }
      }
      return { time: await timed(() => inStep(slots.map(work))), written };
    });
  },
});
await llama.dispose();
