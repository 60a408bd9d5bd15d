import { readFileSync } from 'node:fs';
import { RunnerError } from '../errors.ts';
import { type GraphId, KERNELS, type Kernel, readShippedGraph, type ShippedGraph } from '../weights/manifest.ts';
import { findPrepared } from '../weights/prepare.ts';
import type { ModelSettings } from '../weights/settings.ts';
import { currentDevice } from './device.ts';

/** The graph of the fastest kernel, unless only `blockwise` has weights ready: their download may be gone. */
export async function chooseGraph<Shape>(id: GraphId, settings: ModelSettings): Promise<ShippedGraph<Shape>> {
  const named = namedKernel();
  const best = await readShippedGraph<Shape>(id, named ?? fastestKernel());
  if (named || (await findPrepared(best, settings))) return best;
  const portable = await readShippedGraph<Shape>(id, 'blockwise');
  return (await findPrepared(portable, settings)) ? portable : best;
}

function namedKernel(): Kernel | undefined {
  const named = process.env.DOCWREN_KERNEL;
  const kernel = KERNELS.find((known) => known === named);
  if (named && !kernel) {
    throw new RunnerError(`DOCWREN_KERNEL is "${named}".`, `Unset it, or use ${KERNELS.join(' or ')}.`);
  }
  return kernel;
}

function fastestKernel(): Kernel {
  // No GPU provider has the rotated kernel's product.
  if (currentDevice() !== 'cpu') return 'blockwise';
  if (hasExactByteProducts()) return 'rotated';
  return process.arch === 'x64' ? 'narrow' : 'blockwise';
}

/** Without VNNI or Arm's dot products, sums of uint8 by int8 products may saturate. */
function hasExactByteProducts(): boolean {
  if (process.platform === 'darwin') return process.arch === 'arm64';
  return (
    process.platform === 'linux' && /\b(avx512_vnni|avx_vnni|asimddp)\b/.test(readFileSync('/proc/cpuinfo', 'utf8'))
  );
}
