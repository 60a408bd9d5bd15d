import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ShippedGraph } from '../../model-runner/weights/manifest.ts';

export const VALUES = Float32Array.from({ length: 4096 }, (_, i) => i);

function safetensors(): Buffer {
  const header = Buffer.from(
    JSON.stringify({ w: { dtype: 'F32', shape: [64, 64], data_offsets: [0, VALUES.byteLength] } }),
  );
  return Buffer.concat([BigUint64Array.of(BigInt(header.length)), header, VALUES].map(bytesOf));
}

export const bytesOf = (view: ArrayBufferView) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

export const FILES: Record<string, Buffer> = {
  'tokenizer.json': Buffer.from('{}'),
  'model.safetensors': safetensors(),
};

/** A model of one small tensor, to download and prepare but not to run. */
export const TINY: ShippedGraph = {
  name: 'tiny-rotated',
  onnx: Buffer.from('graph'),
  manifest: {
    version: 1,
    folder: 'tiny-rotated-aaaa',
    source: {
      repo: 'acme/tiny',
      revision: 'abc123',
      files: Object.entries(FILES).map(([name, bytes]) => ({
        name,
        size: bytes.length,
        sha256: createHash('sha256').update(bytes).digest('hex'),
      })),
    },
    shape: {},
    weightsSize: VALUES.byteLength,
    weights: [{ encoding: 'float32', sources: ['w'], offsets: [0] }],
  },
};

export async function listen(server: Server): Promise<{ url: string; close(): Promise<void> }> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

export type Handler = (request: IncomingMessage, response: ServerResponse, file: Buffer) => void;

export const serveRange: Handler = (request, response, file) => {
  const start = Number(request.headers.range?.match(/^bytes=(\d+)-$/)?.[1] ?? 0);
  response.writeHead(start > 0 ? 206 : 200, { 'content-length': file.length - start }).end(file.subarray(start));
};

/** Serves TINY's pinned revision on loopback. `serveWeights` may be replaced, to misbehave. */
export async function startHub() {
  const hub = {
    weightRequests: [] as IncomingMessage[],
    serveWeights: serveRange,
    ...(await listen(
      createServer((request, response) => {
        const name = request.url?.replace('/acme/tiny/resolve/abc123/', '') ?? '';
        const file = FILES[name];
        if (file === undefined) response.writeHead(404).end();
        else if (name !== 'model.safetensors') serveRange(request, response, file);
        else {
          hub.weightRequests.push(request);
          hub.serveWeights(request, response, file);
        }
      }),
    )),
  };
  return hub;
}
