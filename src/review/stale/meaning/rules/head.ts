import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Logistic } from './logistic.ts';

/** A logistic model of whether a clash makes its sentence false. */
export interface Head extends Logistic {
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

export function headsFile(): string {
  return createRequire(import.meta.url).resolve('#root/model-runner/trained/meaning.json');
}

export function readHeads(): Heads {
  return JSON.parse(readFileSync(headsFile(), 'utf8'));
}
