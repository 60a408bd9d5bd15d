import type { Adapter } from '../adapters/adapter-file.ts';
import type { Decoder } from './decoder.ts';
import type { Reading } from './discriminator.ts';
import type { KvCache } from './kv-cache.ts';

/** The backbone under an adapter, or under none. training/src/docwren_training/pinnet/model.py computes the same. */
export class TunedDecoder {
  readonly backbone: Decoder;
  readonly #adapter: Adapter | null;

  constructor(backbone: Decoder, adapter: Adapter | null) {
    this.backbone = backbone;
    this.#adapter = adapter;
  }

  get hasDiscriminator(): boolean {
    return Boolean(this.#adapter?.discriminator);
  }

  /**
   * Reads all of a prompt but its last token into a row, and returns the discriminator's reading, if there is one.
   * PinAttention needs that for the last token, which is the caller's to feed. What precedes `segments` is built in.
   */
  async open(cache: KvCache, row: number, prompt: number[], segments: number[]): Promise<Reading[]> {
    const { tuning, discriminator } = this.#adapter ?? {};
    const start = prompt.length - 1 - segments.length;
    cache.lengths[row] = 0;
    if (start > 0) cache.appendCache(row, await this.backbone.preambles.take(prompt.slice(0, start), tuning));
    const states = await this.backbone.states(cache, row, prompt.slice(start, -1), segments.length, tuning);
    return discriminator ? [await (await this.backbone.discriminator()).read(states, segments, discriminator)] : [];
  }

  /** As the backbone's step. `readings` has one for each row, or none. */
  step(cache: KvCache, firstRow: number, tokens: number[][], readings: Reading[], wanted?: number[][]) {
    return this.backbone.step(cache, firstRow, tokens, { tuning: this.#adapter?.tuning, readings, wanted });
  }
}
