import { openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Tensor } from 'onnxruntime-common';
import type { ModelId } from '../protocol.ts';
import { WEIGHTS_FILE } from '../weights/prepare.ts';
import { widenBfloat16 } from '../weights/safetensors.ts';
import type { ModelSettings } from '../weights/settings.ts';
import { Discriminator, pinInputs, type Reading } from './discriminator.ts';
import type { CacheShape, KvCache } from './kv-cache.ts';
import { type LoadedModel, loadModel, type Tuning, tensorsOf } from './runtime.ts';
import { Tokenizer } from './tokenizer.ts';

export interface DecoderShape extends CacheShape {
  heads: number;
  vocabulary: number;
  embeddingsOffset: number;
  loras: { name: string; inputs: number; outputs: number }[];
  pinWidth: number;
  judgements: number;
  /** Dimensions, by the name of the graph's input. */
  pinWeights: Record<string, number[]>;
  discriminatorWeights: Record<string, number[]>;
}

interface StepOptions {
  wanted?: number[];
  tuning?: Tuning;
  /** For PinAttention: one for each row. */
  readings?: Reading[];
}

/** One step of SmolLM2. training/src/docwren_training/decoder.py describes the graph's inputs. */
export class Decoder {
  readonly tokenizer: Tokenizer;
  readonly shape: DecoderShape;
  /** The backbone, as `repo@revision`. */
  readonly base: string;
  readonly #id: ModelId;
  readonly #model: LoadedModel<DecoderShape>;
  /** Embeddings are read from the file as needed, which saves holding the table. */
  readonly #weightsFile: number;
  readonly #untuned: Tuning;
  #discriminator: Discriminator | undefined;

  private constructor(id: ModelId, model: LoadedModel<DecoderShape>, tokenizer: Tokenizer) {
    this.tokenizer = tokenizer;
    this.shape = model.shape;
    this.base = `${model.source.repo}@${model.source.revision}`;
    this.#id = id;
    this.#model = model;
    this.#weightsFile = openSync(join(model.folder, WEIGHTS_FILE), 'r');
    const { layers, heads, loras, pinWeights } = model.shape;
    this.#untuned = { head_scales: { values: new Float32Array(layers * heads).fill(1), dims: [layers, heads] } };
    for (const { name, inputs, outputs } of loras) {
      this.#untuned[`${name}.down`] = { values: new Float32Array(), dims: [inputs, 0] };
      this.#untuned[`${name}.up`] = { values: new Float32Array(), dims: [0, outputs] };
    }
    for (const [name, dims] of Object.entries(pinWeights)) {
      this.#untuned[name] = { values: new Float32Array(), dims: dims.map(() => 0) };
    }
  }

  static async load(id: ModelId, settings: ModelSettings): Promise<Decoder> {
    const model = await loadModel<DecoderShape>(id, settings);
    return new Decoder(id, model, await Tokenizer.load(model.folder));
  }

  async discriminator(): Promise<Discriminator> {
    this.#discriminator ??= await Discriminator.load(this.#id);
    return this.#discriminator;
  }

  /**
   * Reads equally many new tokens into each of the cache's rows from `firstRow`.
   * Returns logits as [row, wanted position, token], for the last position unless told otherwise.
   */
  async step(cache: KvCache, firstRow: number, tokens: number[][], options: StepOptions = {}): Promise<Float32Array> {
    return (await this.#run(cache, firstRow, tokens, [], options))('logits');
  }

  /** Reads tokens into one row, and returns the states of the last `count`, as they enter the tuned layers. */
  async states(cache: KvCache, row: number, tokens: number[], count: number, tuning: Tuning): Promise<Float32Array> {
    return (await this.#run(cache, row, [tokens], [...tokens.keys()].slice(-count), { tuning }))('states');
  }

  async #run(cache: KvCache, firstRow: number, tokens: number[][], judged: number[], options: StepOptions) {
    const { wanted, tuning, readings = [] } = options;
    const { runtime, session } = this.#model;
    const { heads, kvHeads, headSize } = this.shape;
    const rows = tokens.length;
    const count = tokens[0]?.length ?? 0;
    const lengths = cache.lengths.slice(firstRow, firstRow + rows);
    if (Math.max(...lengths) + count > cache.slots) throw new RangeError('the key-value cache is full');

    const feeds: Record<string, Tensor> = {
      embeddings: new runtime.Tensor(this.#embed(tokens.flat()), [rows, count, heads * headSize]),
      lengths: new runtime.Tensor('int64', lengths, [rows]),
      wanted: new runtime.Tensor('int64', wanted ?? [count - 1]),
      judged: new runtime.Tensor('int64', judged, [judged.length]),
      ...tensorsOf(runtime, { ...this.#untuned, ...tuning }),
      ...pinInputs(runtime, readings, this.shape),
    };
    // Attention costs as much for an empty slot as for a filled one, so a new prompt is shown only one.
    const slots = Math.max(...lengths) === 0 ? 1 : cache.slots;
    for (const [name, values] of cache.read(firstRow, rows)) {
      const shown = values.subarray(0, rows * kvHeads * slots * headSize);
      feeds[`past_${name}`] = new runtime.Tensor(shown, [rows, kvHeads, slots, headSize]);
    }
    const outputs = await session.run(feeds);
    const output = (name: string) => outputs[name]?.data as Float32Array;
    cache.append(firstRow, rows, count, output);
    return output;
  }

  #embed(tokens: number[]): Float32Array {
    const width = this.shape.heads * this.shape.headSize;
    const halves = new Uint16Array(tokens.length * width);
    const size = width * halves.BYTES_PER_ELEMENT;
    for (const [index, token] of tokens.entries()) {
      readSync(this.#weightsFile, halves, index * size, size, this.shape.embeddingsOffset + token * size);
    }
    const embeddings = new Float32Array(halves.length);
    widenBfloat16(halves, embeddings);
    return embeddings;
  }
}
