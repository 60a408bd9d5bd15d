import { readTowers, type TowerPart, type Towers } from '../adapters/towers.ts';
import type { EmbedRequest } from '../protocol.ts';
import type { ModelSettings } from '../weights/settings.ts';
import { type LoadedModel, loadModel, tensorsOf } from './runtime.ts';
import { Tokenizer } from './tokenizer.ts';

interface EncoderShape {
  width: number;
  parts: TowerPart[];
}

// A change to these limits changes vectors: raise ENCODER_ID and TOWER_INPUT_VERSION with it.
const TOKEN_LIMITS: Record<EmbedRequest['role'], number> = { summary: 48, code: 128 };
/** Enough to keep the kernels busy, and small enough to stay in the processor's cache. */
const BATCH_TOKENS = 512;

export function encoderTokens(tokenizer: Tokenizer, role: EmbedRequest['role'], text: string): number[] {
  const tokens = tokenizer.encode(text.replace(/\s+/g, ' '), TOKEN_LIMITS[role]);
  return [tokenizer.controlToken('[CLS]'), ...tokens, tokenizer.controlToken('[SEP]')];
}

/** Turns texts into unit vectors with MiniLM. */
export class Encoder {
  readonly #model: LoadedModel<EncoderShape>;
  readonly #tokenizer: Tokenizer;
  readonly #towers: Towers;

  private constructor(model: LoadedModel<EncoderShape>, tokenizer: Tokenizer, towers: Towers) {
    this.#towers = towers;
    this.#model = model;
    this.#tokenizer = tokenizer;
  }

  /** Both towers are MiniLM as it was published. */
  static async load(settings: ModelSettings): Promise<Encoder> {
    const model = await loadModel<EncoderShape>('minilm', settings);
    return new Encoder(model, await Tokenizer.load(model.folder), await towersFor(model, null));
  }

  /** The same session, under a file that `train-retriever` wrote. */
  async tuned(file: string): Promise<Encoder> {
    return new Encoder(this.#model, this.#tokenizer, await towersFor(this.#model, file));
  }

  /** Only texts of equal length share a batch: no padding is computed, and none can affect a vector. */
  async embed({ role, texts }: EmbedRequest): Promise<Float32Array[]> {
    const byLength = new Map<number, { index: number; tokens: number[] }[]>();
    for (const [index, text] of texts.entries()) {
      const tokens = encoderTokens(this.#tokenizer, role, text);
      const group = byLength.get(tokens.length) ?? [];
      group.push({ index, tokens });
      byLength.set(tokens.length, group);
    }

    const { runtime, session, manifest } = this.#model;
    const { shape } = manifest;
    const tower = tensorsOf(runtime, this.#towers[role]);
    const vectors = new Array<Float32Array>(texts.length);
    for (const [length, group] of byLength) {
      const batchSize = Math.ceil(BATCH_TOKENS / length);
      for (let start = 0; start < group.length; start += batchSize) {
        const batch = group.slice(start, start + batchSize);
        const tokens = batch.flatMap((text) => text.tokens);
        const outputs = await session.run({
          ...tower,
          tokens: new runtime.Tensor('int64', tokens, [batch.length, length]),
        });
        const values = outputs.vectors?.data as Float32Array;
        for (const [row, { index }] of batch.entries()) {
          vectors[index] = values.slice(row * shape.width, (row + 1) * shape.width);
        }
      }
    }
    return vectors;
  }
}

function towersFor({ manifest: { source, shape } }: LoadedModel<EncoderShape>, file: string | null): Promise<Towers> {
  return readTowers(file, `${source.repo}@${source.revision}`, shape.parts);
}
