import type { InferenceSession, Tensor } from 'onnxruntime-common';
import type { ModelId } from '../protocol.ts';
import { readGraphFile } from '../weights/manifest.ts';
import { loadRuntime, type Runtime, SESSION_OPTIONS, type Tuning, tensorsOf } from './runtime.ts';

/** A token's segment is the rank of its passage, or this for any other. */
export const MAX_PASSAGES = 3;

/** What an adapter made of a prompt's passages. PinAttention reads it for every token after. */
export type Reading = Record<'verdicts' | 'judgements' | 'keys' | 'values', Float32Array>;

/** Weighs a prompt's passages for PinAttention. training/src/docwren_training/pin_graphs.py describes the graph. */
export class PinReader {
  private constructor(
    private readonly runtime: Runtime,
    private readonly session: InferenceSession,
  ) {}

  static async load(id: ModelId): Promise<PinReader> {
    const runtime = loadRuntime();
    const graph = await readGraphFile(`${id}-discriminator.onnx`);
    const options = { ...SESSION_OPTIONS, intraOpNumThreads: 1 };
    return new PinReader(runtime, await runtime.InferenceSession.create(graph, options));
  }

  async read(states: Float32Array[], segments: number[], weights: Tuning): Promise<Reading> {
    const { Tensor } = this.runtime;
    const outputs = await this.session.run({
      ...tensorsOf(this.runtime, weights),
      states: new Tensor(joined(states), [1, states.length, states[0]?.length ?? 0]),
      segments: new Tensor('int64', segments, [segments.length]),
    });
    return Object.fromEntries(Object.entries(outputs).map(([name, { data }]) => [name, data])) as Reading;
  }
}

/** PinAttention's inputs, given each new token's reading. With none, it does not run. */
export function pinInputs(
  { Tensor }: Runtime,
  byToken: (Reading | undefined)[],
  width: number,
): Record<string, Tensor> {
  const readings = [...new Set(byToken)].flatMap((reading) => reading ?? []);
  const stacked = (part: keyof Reading) => {
    const values = joined(readings.map((reading) => reading[part]));
    return new Tensor(values, [1, values.length / width, width]);
  };
  const owners = (part: keyof Reading) => {
    const numbers = readings.flatMap((reading, at) => new Array<number>(reading[part].length / width).fill(at));
    return new Tensor('int64', numbers, [numbers.length]);
  };
  const readers = byToken.map((reading) => (reading ? readings.indexOf(reading) : -1));
  return {
    pin_keys: stacked('keys'),
    pin_values: stacked('values'),
    pin_judgements: stacked('judgements'),
    pin_key_owners: owners('keys'),
    pin_judgement_owners: owners('judgements'),
    pin_readers: new Tensor('int64', readers, [1, readers.length]),
  };
}

function joined(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
