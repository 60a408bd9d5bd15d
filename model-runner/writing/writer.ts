import { AdapterShelf } from '../adapters/adapter-shelf.ts';
import { readShipped, type Shipped, shippedAdapter } from '../adapters/shipped.ts';
import { fitOf } from '../confidence/fit.ts';
import { Decoder } from '../inference/decoder.ts';
import { KvCache, sizeOf } from '../inference/kv-cache.ts';
import { TunedDecoder } from '../inference/tuned-decoder.ts';
import {
  type Decoding,
  type ModelId,
  NO_ADAPTER,
  type Runner,
  type WriteRequest,
  type WriteTask,
  type Writing,
} from '../protocol.ts';
import type { ModelSettings } from '../weights/settings.ts';
import { type Outcome, runDialogues, slotsFor } from './batch.ts';
import { BEAMS } from './beam.ts';
import { asWriting, earnsFields } from './outcome.ts';
import { buildPrompt, PROMPT_VERSION, type Prompt } from './prompt.ts';
import { byTrust, type Judged } from './verdict.ts';

/** Tokens held at once, over all rows: 200 MB for the 360M. The longest dialogue takes under half. */
const CACHE_TOKENS = 2400;
const MAX_ROWS = 8;

/** The trained towers. Without them, confidence lacks one sign. */
type Retriever = Pick<Runner, 'embed'>;

/** Writes summaries and the descriptions that follow them. */
export class Writer {
  readonly shipped: Shipped;
  readonly #decoder: Decoder;
  readonly #adapters: AdapterShelf;
  /** Kept between calls: garbage of this size would double the peak before it was collected. */
  #memory: Float32Array<ArrayBuffer>;

  constructor(decoder: Decoder, shipped: Shipped, { adapters }: ModelSettings) {
    this.shipped = shipped;
    this.#decoder = decoder;
    this.#adapters = new AdapterShelf(adapters, {
      base: decoder.base,
      promptVersion: PROMPT_VERSION,
      shape: decoder.shape,
    });
    this.#memory = new Float32Array(sizeOf(decoder.shape, CACHE_TOKENS));
  }

  static async load(id: ModelId, settings: ModelSettings, shipped?: Shipped): Promise<Writer> {
    return new Writer(await Decoder.load(id, settings), shipped ?? (await readShipped(id)), settings);
  }

  write(request: WriteRequest, retriever?: Retriever): Promise<Writing[]> {
    const { decoding = 'greedy' } = request;
    return this.#byAdapter(request, (decoder, tasks) => this.#write(decoder, tasks, decoding, retriever));
  }

  /** Has the discriminator weigh each task's references, and writes nothing. */
  judge(request: WriteRequest): Promise<Judged[][]> {
    return this.#byAdapter(request, (decoder, tasks) => this.#judge(decoder, tasks));
  }

  async #write(
    decoder: TunedDecoder,
    tasks: WriteTask[],
    decoding: Decoding,
    retriever?: Retriever,
  ): Promise<Writing[]> {
    const prompts = tasks.map((task) => buildPrompt(task, this.#decoder.tokenizer));
    const slots = prompts.reduce((most, { dialogue }) => Math.max(most, slotsFor(dialogue)), 1);
    const rows = decoding === 'beam' ? BEAMS : Math.min(Math.floor(CACHE_TOKENS / slots), MAX_ROWS, tasks.length);
    const jobs = tasks.map((task, index) => {
      const prompt = prompts[index] as Prompt;
      let fit: number | undefined;
      const weigh = async ({ verdicts, ...outcome }: Outcome) => {
        fit ??= retriever && (await fitOf(retriever, task, outcome.phrases[0]?.text ?? ''));
        return asWriting(task, outcome, byTrust(prompt.usedReferences, verdicts), this.shipped.calibration, fit);
      };
      return {
        ...prompt,
        weigh,
        goesOn: async (outcome: Outcome) => earnsFields(task, (await weigh(outcome)).summary),
      };
    });
    const outcomes = await this.#withCache(rows, slots, (cache) => runDialogues(decoder, cache, jobs, decoding));
    return Promise.all(jobs.map(({ weigh }, index) => weigh(outcomes[index] as Outcome)));
  }

  async #judge(decoder: TunedDecoder, tasks: WriteTask[]): Promise<Judged[][]> {
    const judged: Judged[][] = [];
    for (const task of tasks) {
      const { dialogue, usedReferences, segments } = buildPrompt(task, this.#decoder.tokenizer);
      const { cue } = dialogue[0];
      const [reading] =
        decoder.hasDiscriminator && usedReferences.length > 0
          ? await this.#withCache(1, cue.length, (cache) => decoder.open(cache, 0, cue, segments))
          : [];
      judged.push(byTrust(usedReferences, reading?.verdicts ?? []));
    }
    return judged;
  }

  /** Runs the tasks of each adapter together, and answers in the request's order. A named one serves them all. */
  async #byAdapter<Answer>(
    { tasks, adapter }: WriteRequest,
    run: (decoder: TunedDecoder, tasks: WriteTask[]) => Promise<Answer[]>,
  ): Promise<Answer[]> {
    if (adapter !== null) return run(await this.#tuned(adapter), tasks);
    const names = tasks.map(({ language }) => shippedAdapter(this.shipped, language) ?? NO_ADAPTER);
    const answers = new Map<string, Answer[]>();
    for (const name of new Set(names)) {
      const served = tasks.filter((_, index) => names[index] === name);
      answers.set(name, await run(await this.#tuned(name), served));
    }
    return names.map((name) => answers.get(name)?.shift() as Answer);
  }

  async #tuned(name: string): Promise<TunedDecoder> {
    return new TunedDecoder(this.#decoder, name === NO_ADAPTER ? null : await this.#adapters.take(name));
  }

  async #withCache<T>(rows: number, slots: number, use: (cache: KvCache) => Promise<T>): Promise<T> {
    const { shape } = this.#decoder;
    const size = sizeOf(shape, rows * slots);
    // Only beams can need more.
    if (size > this.#memory.length) this.#memory = new Float32Array(size);
    try {
      return await use(new KvCache(shape, rows, slots, this.#memory));
    } finally {
      // The next call may be another repository's.
      this.#memory.fill(0, 0, size);
    }
  }
}
