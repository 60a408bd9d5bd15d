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
  /** Files that take its place, by language. */
  languages?: Record<string, string>;
  /** Written by `npm run calibrate`. */
  calibration: Calibration;
}

export function shippedFile(id: ModelId): string {
  return createRequire(import.meta.url).resolve(`#root/model-runner/trained/${id}.json`);
}

export function shippedTowers(): string {
  return createRequire(import.meta.url).resolve('#root/model-runner/trained/towers.safetensors');
}

/** Adapters are given by their whole paths. */
export async function readShipped(id: ModelId): Promise<Shipped> {
  const file = shippedFile(id);
  const shipped: Shipped = JSON.parse(await readFile(file, 'utf8'));
  const pathOf = (name: string) => join(dirname(file), name);
  const languages = Object.entries(shipped.languages ?? {}).map(([language, name]) => [language, pathOf(name)]);
  return { ...shipped, adapter: shipped.adapter && pathOf(shipped.adapter), languages: Object.fromEntries(languages) };
}

/** The adapter that serves a language, or null when the backbone writes it untuned. */
export function shippedAdapter({ adapter, languages = {} }: Shipped, language: string): string | null {
  return Object.hasOwn(languages, language) ? (languages[language] as string) : adapter;
}
