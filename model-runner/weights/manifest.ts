import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { ModelId } from '../protocol.ts';

export type GraphId = ModelId | 'minilm';

export const KERNELS = ['rotated', 'blockwise'] as const;
export type Kernel = (typeof KERNELS)[number];

export interface HubFile {
  name: string;
  size: number;
  sha256: string;
}

export interface Source {
  repo: string;
  revision: string;
  files: HubFile[];
}

/** Stack the `sources` by rows, encode them, and write the parts at `offsets`. */
export interface Weight {
  encoding: Kernel | 'float32' | 'stored';
  sources: string[];
  offsets: number[];
}

/** What `export-graphs` in training/ writes beside each graph. */
export interface Manifest<Shape = unknown> {
  /** Raised whenever an encoding's meaning changes. */
  version: number;
  source: Source;
  shape: Shape;
  weightsSize: number;
  weights: Weight[];
}

export interface ShippedGraph<Shape = unknown> {
  name: string;
  /** Differs for any change to the graph, its source or the layout of its weights. */
  fingerprint: string;
  onnx: Buffer;
  manifest: Manifest<Shape>;
}

export function readGraphFile(name: string): Promise<Buffer> {
  return readFile(createRequire(import.meta.url).resolve(`#root/model-runner/graphs/${name}`));
}

export async function readShippedGraph<Shape>(id: GraphId, kernel: Kernel): Promise<ShippedGraph<Shape>> {
  const name = `${id}-${kernel}`;
  const [onnx, json] = await Promise.all([readGraphFile(`${name}.onnx`), readGraphFile(`${name}.json`)]);
  const fingerprint = createHash('sha256').update(onnx).update(json).digest('hex').slice(0, 12);
  return { name, fingerprint, onnx, manifest: JSON.parse(json.toString()) };
}
