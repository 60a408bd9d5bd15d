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
   * Reads a prompt into an empty row, and returns the logits that follow it. With a discriminator it stops one token
   * short and returns the reading instead: PinAttention needs that for the last token, which is the caller's to feed.
   */
  async open(cache: KvCache, row: number, prompt: number[], segments: number[]): Promise<Float32Array | Reading> {
    if (!this.#adapter?.discriminator) return this.step(cache, row, [prompt], []);
    const { tuning, discriminator } = this.#adapter;
    const states = await this.backbone.states(cache, row, prompt.slice(0, -1), segments.length, tuning);
    return (await this.backbone.discriminator()).read(states, segments, discriminator);
  }

  /** As the backbone's step. `readings` has one for each row, or none. */
  step(cache: KvCache, firstRow: number, tokens: number[][], readings: Reading[]): Promise<Float32Array> {
    return this.backbone.step(cache, firstRow, tokens, { tuning: this.#adapter?.tuning, readings });
  }
}
