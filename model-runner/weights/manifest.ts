import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { ModelId } from '../protocol.ts';

export type GraphId = ModelId | 'minilm';

export const KERNELS = ['rotated', 'blockwise', 'float32', 'narrow'] as const;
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
  encoding: Exclude<Kernel, 'narrow'> | 'stored';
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
  /** Of its weights, which `narrow` shares with `rotated`. */
  name: string;
  /** Differs for any change to the weights' source or layout. The graph may change under it. */
  fingerprint: string;
  onnx: Buffer;
  manifest: Manifest<Shape>;
}

export function readGraphFile(name: string): Promise<Buffer> {
  return readFile(createRequire(import.meta.url).resolve(`#root/model-runner/graphs/${name}`));
}

/** Version 0.1.0 hashed the graph too. Its prepared folders hold the same weights, and keep their names. */
const FIRST_FINGERPRINTS: Record<string, string> = {
  '2d5f6e7c77c2': '249cf23c8a54',
  be4a6de22663: 'e05da9aa1b92',
  ef7561211787: '9752b1694c3c',
  '38c3abb340a5': '5f9fefbd8345',
  ce181bf25daf: '47d7d2d94e14',
  '5951ad769790': '0991ef42bea2',
};

export async function readShippedGraph<Shape>(id: GraphId, kernel: Kernel): Promise<ShippedGraph<Shape>> {
  const name = `${id}-${kernel === 'narrow' ? 'rotated' : kernel}`;
  const [onnx, json] = await Promise.all([readGraphFile(`${id}-${kernel}.onnx`), readGraphFile(`${name}.json`)]);
  const manifest: Manifest<Shape> = JSON.parse(json.toString());
  const layout = JSON.stringify([manifest.version, manifest.source, manifest.weightsSize, manifest.weights]);
  const digest = createHash('sha256').update(layout).digest('hex').slice(0, 12);
  return { name, fingerprint: FIRST_FINGERPRINTS[digest] ?? digest, onnx, manifest };
}
