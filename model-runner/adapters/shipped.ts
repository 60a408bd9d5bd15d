import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Calibration } from '../confidence/calibration.ts';
import type { ModelId } from '../protocol.ts';

/** What the package holds for one backbone, in `model-runner/trained`. */
export interface Shipped {
  version: 1;
  /** A file beside this one, or null when the backbone writes untuned. */
  adapter: string | null;
  /** Written by `npm run calibrate`. */
  calibration: Calibration;
}

export function shippedFile(id: ModelId): string {
  return createRequire(import.meta.url).resolve(`#root/model-runner/trained/${id}.json`);
}

/** The adapter is given by its whole path. */
export async function readShipped(id: ModelId): Promise<Shipped> {
  const file = shippedFile(id);
  const shipped: Shipped = JSON.parse(await readFile(file, 'utf8'));
  return { ...shipped, adapter: shipped.adapter && join(dirname(file), shipped.adapter) };
}
