import type { Logistic, Signs } from '../../../src/review/verify/logistic.ts';
import { fitLogistic } from '../../../training/calibration/logistic.ts';

export interface Example {
  signs: Signs;
  isStale: boolean;
}

/** The precision of each weight's normal prior. */
const SHRINKAGE = 0.5;

/** Rounded, as the heads' file holds it. */
export function fitHead(examples: Example[]): Logistic {
  const names = [...new Set(examples.flatMap(({ signs }) => Object.keys(signs)))].sort();
  const { bias, weights } = fitLogistic(
    examples.map(({ signs, isStale }) => ({ signs, holds: isStale })),
    Object.fromEntries(names.map((name) => [name, SHRINKAGE])),
  );
  const rounded = (value: number) => Number(value.toFixed(3));
  return {
    bias: rounded(bias),
    weights: Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, rounded(weight)])),
  };
}

/** The chance that a stale one scores above a true one. */
export function areaUnderCurve(scored: { score: number; isStale: boolean }[]): number {
  const [stale = [], sound = []] = [true, false].map((side) => scored.filter(({ isStale }) => isStale === side));
  let wins = 0;
  for (const one of stale) for (const other of sound) wins += (Math.sign(one.score - other.score) + 1) / 2;
  return Number((wins / (stale.length * sound.length)).toFixed(3));
}
