import { openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Tensor } from 'onnxruntime-common';
import type { ModelId } from '../protocol.ts';
import { WEIGHTS_FILE } from '../weights/prepare.ts';
import { widenBfloat16 } from '../weights/safetensors.ts';
import type { ModelSettings } from '../weights/settings.ts';
import { currentDevice } from './device.ts';
import { Discriminator, pinInputs, type Reading } from './discriminator.ts';
import type { CacheShape, KvCache } from './kv-cache.ts';
import { Preambles } from './preambles.ts';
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
  /** Among each row's new tokens, those to give logits after: the same for every row, or a list for each. */
  wanted?: number[] | number[][];
  tuning?: Tuning;
  /** For PinAttention: one for each row. */
  readings?: Reading[];
}

/** From this many new tokens, attending to the empty slots costs more than copying the filled ones. */
const MANY_TOKENS = 12;

/** One step of SmolLM2. training/src/docwren_training/decoder.py describes the graph's inputs. */
export class Decoder {
  readonly tokenizer: Tokenizer;
  readonly shape: DecoderShape;
  /** The backbone, as `repo@revision`. */
  readonly base: string;
  readonly preambles = new Preambles(this);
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
   * Reads one or more new tokens into each of the cache's rows from `firstRow`.
   * Returns logits as [row, wanted position, token], for the last position unless told otherwise.
   */
  async step(cache: KvCache, firstRow: number, tokens: number[][], options: StepOptions = {}): Promise<Float32Array> {
    return (await this.#run(cache, firstRow, tokens, [], options))('logits');
  }

  /** Reads tokens into one row, and returns the states of the last `count`, as they enter the tuned layers. */
  async states(cache: KvCache, row: number, tokens: number[], count: number, tuning?: Tuning): Promise<Float32Array> {
    const judged = [...tokens.keys()].slice(tokens.length - count);
    return (await this.#run(cache, row, [tokens], judged, { tuning, wanted: [] }))('states');
  }

  async #run(cache: KvCache, firstRow: number, tokens: number[][], judged: number[], options: StepOptions) {
    const { tuning, readings = [] } = options;
    const { runtime, session } = this.#model;
    const { heads, kvHeads, headSize } = this.shape;
    const rows = tokens.length;
    const counts = tokens.map(({ length }) => length);
    const lengths = cache.lengths.slice(firstRow, firstRow + rows);
    if (lengths.some((length, row) => length + (counts[row] as number) > cache.slots)) {
      throw new RangeError('the key-value cache is full');
    }

    const { width, grid, places, wanted } = layOut(counts, options.wanted);
    // A product over an empty axis crashes the WebGPU provider.
    if (wanted.length === 0 && currentDevice() !== 'cpu') wanted.push(0);
    const feeds: Record<string, Tensor> = {
      embeddings: new runtime.Tensor(this.#embed(tokens.flat()), [1, places.length, heads * headSize]),
      grid: new runtime.Tensor('int64', grid, [rows, width]),
      places: new runtime.Tensor('int64', places, [1, places.length]),
      lengths: new runtime.Tensor('int64', lengths, [rows]),
      wanted: new runtime.Tensor('int64', wanted, [wanted.length]),
      judged: new runtime.Tensor('int64', judged, [judged.length]),
      ...tensorsOf(runtime, { ...this.#untuned, ...tuning }),
      ...pinInputs(runtime, readings, this.shape),
    };
    const slots = width >= MANY_TOKENS ? Math.max(1, ...lengths) : cache.slots;
    for (const [name, values] of cache.read(firstRow, rows, slots)) {
      feeds[`past_${name}`] = new runtime.Tensor(values, [rows, kvHeads, slots, headSize]);
    }
    const outputs = await session.run(feeds);
    const output = (name: string) => outputs[name]?.data as Float32Array;
    cache.append(firstRow, counts, output);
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

/** The graph's account of rows with these counts of new tokens. */
function layOut(counts: number[], asked: StepOptions['wanted']) {
  const width = Math.max(...counts);
  const [grid, places, wanted]: [number[], number[], number[]] = [[], [], []];
  for (const [row, count] of counts.entries()) {
    const first = places.length;
    for (let at = 0; at < width; at++) grid.push(first + Math.min(at, count - 1));
    for (let at = 0; at < count; at++) places.push(row * width + at);
    const own = (Array.isArray(asked?.[0]) ? asked[row] : asked) as number[] | undefined;
    for (const at of own ?? [count - 1]) wanted.push(first + at);
  }
  return { width, grid, places, wanted };
}
