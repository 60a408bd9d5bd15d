import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { RunnerError, rootCause } from '../errors.ts';
import type { DecoderShape } from '../inference/decoder.ts';
import type { Tuning } from '../inference/runtime.ts';

/** Trained weights, as `export-adapter` in training/ writes them. */
export interface Adapter {
  /** For the writer's graph. */
  tuning: Tuning;
  /** For the discriminator's; null when the adapter has only LoRA. */
  discriminator: Tuning | null;
}

/** What an adapter must have been trained for. */
export interface Fit {
  /** `repo@revision`. */
  base: string;
  promptVersion: number;
  shape: Pick<DecoderShape, 'layers' | 'heads' | 'loras' | 'pinWeights' | 'discriminatorWeights'>;
}

const VERSION = '1';
const LENGTH_BYTES = 8;
const EXPORT_AGAIN = 'Copy or export it again.';
const TRAIN_AGAIN = 'Make a new one with this version: run `docwren train`.';

const size = z.int().min(0);
const entriesSchema = z.record(
  z.string(),
  z.object({ dtype: z.literal('F16'), shape: z.array(size), data_offsets: z.tuple([size, size]) }),
);
const headerSchema = z.looseObject({
  __metadata__: z.object({ format: z.literal('docwren-adapter') }).catchall(z.string()),
});

export async function readAdapter(path: string, fit: Fit): Promise<Adapter> {
  const tensors = await readWeights(path, fit, (held) => {
    const { tuning, discriminator } = expectedDims(held, fit.shape);
    // Only training reads which heads are frozen.
    return { ...tuning, ...discriminator, ...byHead('frozen_heads', held, fit.shape) };
  });
  const { tuning, discriminator } = expectedDims(tensors, fit.shape);
  const pick = (names: object) => Object.fromEntries(Object.entries(tensors).filter(([name]) => name in names));
  return { tuning: pick(tuning), discriminator: discriminator && pick(discriminator) };
}

/** A file of trained weights, for the writer or the retriever. `layoutOf` says which it must hold. */
export async function readWeights(
  path: string,
  fit: Omit<Fit, 'shape'>,
  layoutOf: (held: Tuning) => Record<string, number[]>,
): Promise<Tuning> {
  const refuse = (problem: string, remedy: string) => new RunnerError(`The adapter ${path} ${problem}.`, remedy);
  const bytes = await readFile(path).catch((error) => {
    throw refuse(`cannot be read: ${rootCause(error)}`, 'Name a file that this user can read.');
  });
  const parts = splitFile(bytes);
  if (!parts) throw refuse('is damaged, or is not one', 'Name a whole file that `export-adapter` wrote.');
  const { __metadata__: metadata, ...entries } = parts.header;
  if (metadata.version !== VERSION) throw refuse(`is in format ${metadata.version}, not ${VERSION}`, TRAIN_AGAIN);
  if (metadata.base !== fit.base) {
    throw refuse(`was trained on ${metadata.base}, not ${fit.base}`, 'Choose that model, or another adapter.');
  }
  if (metadata.prompt !== String(fit.promptVersion)) {
    throw refuse(`was trained on version ${metadata.prompt} of the prompt, not ${fit.promptVersion}`, TRAIN_AGAIN);
  }
  const tensors = readTensors(entries, parts.data, metadata.sha256);
  if (!tensors) throw refuse('is truncated or damaged', EXPORT_AGAIN);

  const expected = layoutOf(tensors);
  const misfit = Object.keys({ ...expected, ...tensors }).find(
    (name) => expected[name]?.join() !== tensors[name]?.dims.join(),
  );
  if (misfit) throw refuse(`does not fit the model at "${misfit}"`, TRAIN_AGAIN);
  return tensors;
}

function splitFile(bytes: Buffer) {
  try {
    const end = LENGTH_BYTES + Number(bytes.readBigUInt64LE());
    return {
      header: headerSchema.parse(JSON.parse(bytes.toString('utf8', LENGTH_BYTES, end))),
      data: bytes.subarray(end),
    };
  } catch {
    return null;
  }
}

/** The checksum is of the tensors' bytes in the order of their names. */
function readTensors(header: unknown, data: Buffer, sha256: string | undefined): Tuning | null {
  const entries = entriesSchema.safeParse(header).data;
  if (!entries) return null;
  const hash = createHash('sha256');
  const tensors: Tuning = {};
  for (const [name, { shape, data_offsets }] of Object.entries(entries).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const bytes = data.subarray(...data_offsets);
    if (bytes.length !== shape.reduce((product, length) => product * length, 2)) return null;
    hash.update(bytes);
    tensors[name] = { values: widenFloat16(bytes), dims: shape };
  }
  return hash.digest('hex') === sha256 ? tensors : null;
}

/** A finite float16's bits, moved into a float32's places, are its value times 2^-112. */
function widenFloat16(bytes: Buffer): Float32Array {
  const values = new Float32Array(bytes.length / 2);
  const bits = new Uint32Array(values.buffer);
  for (let index = 0; index < values.length; index++) {
    const half = (bytes[2 * index] as number) | ((bytes[2 * index + 1] as number) << 8);
    bits[index] = ((half & 0x8000) << 16) | ((half & 0x7fff) << 13);
    (values[index] as number) *= 2 ** 112;
  }
  return values;
}

/** LoRA may be of any rank. The discriminator and PinAttention come whole or not at all. */
function expectedDims(tensors: Tuning, shape: Fit['shape']) {
  const { loras, pinWeights, discriminatorWeights } = shape;
  const hasDiscriminator = Object.keys(discriminatorWeights).some((name) => name in tensors);
  const tuning = { ...(hasDiscriminator && pinWeights), ...byHead('head_scales', tensors, shape) };
  for (const { name, inputs, outputs } of loras) {
    const rank = tensors[`${name}.up`]?.dims[0] ?? 0;
    tuning[`${name}.down`] = [inputs, rank];
    tuning[`${name}.up`] = [rank, outputs];
  }
  return { tuning, discriminator: hasDiscriminator ? discriminatorWeights : null };
}

/** Head transfer adds tables with a number for each head, which other adapters lack. */
function byHead(name: string, tensors: Tuning, { layers, heads }: Fit['shape']): Record<string, number[]> {
  return name in tensors ? { [name]: [layers, heads] } : {};
}
