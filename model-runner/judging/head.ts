import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Signs } from './signs.ts';

/** A logistic model of whether a clash makes its sentence false. */
export interface Head {
  bias: number;
  weights: Signs;
  /** Below this confidence, nothing is said. */
  threshold: number;
}

/** Written by `npm run bench:meaning -- train`. */
export interface Heads {
  version: 1;
  change: Head;
  /** For code with no old version. */
  alone: Head;
}

export const HEADS_FILE = join(
  dirname(createRequire(import.meta.url).resolve('#root/package.json')),
  'model-runner/trained/meaning.json',
);

export function readHeads(): Heads {
  return JSON.parse(readFileSync(HEADS_FILE, 'utf8'));
}

export function probabilityOf(signs: Signs, { bias, weights }: Omit<Head, 'threshold'>): number {
  const logit = Object.entries(signs).reduce((sum, [name, value]) => sum + value * (weights[name] ?? 0), bias);
  return 1 / (1 + Math.exp(-logit));
}
