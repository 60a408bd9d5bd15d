import type { InferenceSession, Tensor } from 'onnxruntime-common';
import type { ModelId } from '../protocol.ts';
import { readGraphFile } from '../weights/manifest.ts';
import { loadRuntime, type Runtime, SESSION_OPTIONS, type Tuning, tensorsOf } from './runtime.ts';

/** What the discriminator made of one prompt. PinAttention reads it for every token written after. */
export interface Reading {
  /** For each rank of reference, the chance of each BLEU class. */
  verdicts: Float32Array[];
  judgements: Float32Array;
  /** How many tokens the keys and values are of. */
  length: number;
  keys: Float32Array;
  values: Float32Array;
}

/** Judges a prompt's references. training/src/docwren_training/pin_graphs.py describes the graph. */
export class Discriminator {
  readonly #runtime: Runtime;
  readonly #session: InferenceSession;

  private constructor(runtime: Runtime, session: InferenceSession) {
    this.#runtime = runtime;
    this.#session = session;
  }

  static async load(id: ModelId): Promise<Discriminator> {
    const runtime = loadRuntime();
    const graph = await readGraphFile(`${id}-discriminator.onnx`);
    const options = { ...SESSION_OPTIONS, intraOpNumThreads: 1 };
    return new Discriminator(runtime, await runtime.InferenceSession.create(graph, options));
  }

  async read(states: Float32Array, segments: number[], weights: Tuning): Promise<Reading> {
    const { Tensor } = this.#runtime;
    const { length } = segments;
    const outputs = await this.#session.run({
      ...tensorsOf(this.#runtime, weights),
      states: new Tensor(states, [1, length, states.length / length]),
      segments: new Tensor('int64', segments, [length]),
    });
    const output = (name: string) => outputs[name]?.data as Float32Array;
    const [ranks, classes] = (outputs.verdicts as Tensor).dims as [number, number];
    return {
      verdicts: Array.from({ length: ranks }, (_, at) => output('verdicts').subarray(at * classes, (at + 1) * classes)),
      judgements: output('judgements'),
      length,
      keys: output('keys'),
      values: output('values'),
    };
  }
}

/** PinAttention's inputs for a batch with these readings. With none it does not run. */
export function pinInputs({ Tensor }: Runtime, readings: Reading[], shape: { pinWidth: number; judgements: number }) {
  const lengths = readings.map(({ length }) => length);
  const stacked = (part: 'keys' | 'values' | 'judgements', length: number) => {
    const values = new Float32Array(readings.length * length * shape.pinWidth);
    for (const [row, reading] of readings.entries()) values.set(reading[part], row * length * shape.pinWidth);
    return new Tensor(values, [readings.length, length, shape.pinWidth]);
  };
  return {
    pin_lengths: new Tensor('int64', lengths, [readings.length]),
    pin_keys: stacked('keys', Math.max(0, ...lengths)),
    pin_values: stacked('values', Math.max(0, ...lengths)),
    pin_judgements: stacked('judgements', shape.judgements),
  };
}
