import { AdapterShelf } from '../adapters/adapter-shelf.ts';
import { Decoder } from '../inference/decoder.ts';
import { KvCache, sizeOf } from '../inference/kv-cache.ts';
import { TunedDecoder } from '../inference/tuned-decoder.ts';
import type { ModelId, Phrase, WriteTask, Writing } from '../protocol.ts';
import type { ModelSettings } from '../weights/settings.ts';
import { type Outcome, runDialogues, slotsFor } from './batch.ts';
import { buildPrompt, PROMPT_VERSION } from './prompt.ts';
import { byTrust } from './verdict.ts';

/** Tokens held at once, over all rows: 200 MB for the 360M. The longest prompt takes under half. */
const CACHE_TOKENS = 2400;
const MAX_ROWS = 8;

/** Writes summaries and the descriptions that follow them. */
export class Writer {
  readonly #decoder: Decoder;
  readonly #adapters: AdapterShelf;
  /** Kept between calls: garbage of this size would double the peak before it was collected. */
  readonly #memory: Float32Array<ArrayBuffer>;

  private constructor(decoder: Decoder, { adapters }: ModelSettings) {
    this.#decoder = decoder;
    this.#adapters = new AdapterShelf(adapters, {
      base: decoder.base,
      promptVersion: PROMPT_VERSION,
      shape: decoder.shape,
    });
    this.#memory = new Float32Array(sizeOf(decoder.shape, CACHE_TOKENS));
  }

  static async load(id: ModelId, settings: ModelSettings): Promise<Writer> {
    return new Writer(await Decoder.load(id, settings), settings);
  }

  async write(tasks: WriteTask[], adapter: string | null): Promise<Writing[]> {
    const decoder = new TunedDecoder(this.#decoder, adapter === null ? null : await this.#adapters.take(adapter));
    const { shape, tokenizer } = this.#decoder;
    const prompts = tasks.map((task) => buildPrompt(task, tokenizer));
    const slots = prompts.reduce((most, { dialogue }) => Math.max(most, slotsFor(dialogue)), 1);
    const rows = Math.min(Math.floor(CACHE_TOKENS / slots), MAX_ROWS, tasks.length);
    try {
      const results = await runDialogues(decoder, new KvCache(shape, rows, slots, this.#memory), prompts);
      return prompts.map(({ usedReferences }, index) => {
        const { phrases, verdicts } = results[index] as Outcome;
        const [summary, ...fields] = phrases as [Phrase, ...Phrase[]];
        return { summary, fields: markRepeats(fields), usedReferences: byTrust(usedReferences, verdicts) };
      });
    } finally {
      // The next call may be another repository's.
      this.#memory.fill(0, 0, sizeOf(shape, rows * slots));
    }
  }
}

/** Giving one field the words of another is a loop too. */
function markRepeats(fields: Phrase[]): Phrase[] {
  const said = new Set<string>();
  return fields.map((field) => {
    const isRepeat = said.has(field.text);
    said.add(field.text);
    return isRepeat ? { ...field, complete: false } : field;
  });
}
