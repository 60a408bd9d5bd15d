import type { Decoder } from './decoder.ts';
import { KvCache } from './kv-cache.ts';
import type { Tuning } from './runtime.ts';

/** Each takes up to 10 MB. */
const KEPT = 4;

/** Keys and values of the starts that many prompts share. They outlast the call, so must hold no repository's text. */
export class Preambles {
  readonly #decoder: Decoder;
  /** The most recently used is first. */
  #kept: { tuning: Tuning | undefined; tokens: string; cache: KvCache }[] = [];

  constructor(decoder: Decoder) {
    this.#decoder = decoder;
  }

  async take(tokens: number[], tuning: Tuning | undefined): Promise<KvCache> {
    let found = this.#kept.find((kept) => kept.tuning === tuning && kept.tokens === tokens.join());
    if (!found) {
      found = { tuning, tokens: tokens.join(), cache: new KvCache(this.#decoder.shape, 1, tokens.length) };
      await this.#decoder.step(found.cache, 0, [tokens], { tuning, wanted: [] });
    }
    this.#kept = [...new Set([found, ...this.#kept])].slice(0, KEPT);
    return found.cache;
  }
}
