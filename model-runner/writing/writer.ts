import { Decoder } from '../inference/decoder.ts';
import { KvCache, sizeOf } from '../inference/kv-cache.ts';
import type { ModelId, Phrase, WriteTask, Writing } from '../protocol.ts';
import type { ModelSettings } from '../weights/settings.ts';
import { runDialogues, slotsFor } from './batch.ts';
import { buildPrompt } from './prompt.ts';

/** Tokens held at once, over all rows: 200 MB for the 360M. The longest prompt takes under half. */
const CACHE_TOKENS = 2400;
const MAX_ROWS = 8;

/** Writes summaries and the descriptions that follow them. */
export class Writer {
  readonly #decoder: Decoder;
  /** Kept between calls: garbage of this size would double the peak before it was collected. */
  readonly #memory: Float32Array<ArrayBuffer>;

  private constructor(decoder: Decoder) {
    this.#decoder = decoder;
    this.#memory = new Float32Array(sizeOf(decoder.shape, CACHE_TOKENS));
  }

  static async load(id: ModelId, settings: ModelSettings): Promise<Writer> {
    return new Writer(await Decoder.load(id, settings));
  }

  async write(tasks: WriteTask[]): Promise<Writing[]> {
    const { shape, tokenizer } = this.#decoder;
    const prompts = tasks.map((task) => buildPrompt(task, tokenizer));
    const dialogues = prompts.map((prompt) => prompt.dialogue);
    const slots = dialogues.reduce((most, dialogue) => Math.max(most, slotsFor(dialogue)), 1);
    const rows = Math.min(Math.floor(CACHE_TOKENS / slots), MAX_ROWS, tasks.length);
    try {
      const results = await runDialogues(this.#decoder, new KvCache(shape, rows, slots, this.#memory), dialogues);
      return prompts.map(({ usedReferences }, index) => {
        const [summary, ...fields] = results[index] as [Phrase, ...Phrase[]];
        return { summary, fields: markRepeats(fields), usedReferences };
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
