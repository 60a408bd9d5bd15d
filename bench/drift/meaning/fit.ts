import type { Head } from '../../../model-runner/judging/head.ts';
import type { Signs } from '../../../model-runner/judging/signs.ts';

export interface Example {
  signs: Signs;
  isStale: boolean;
}

const SWEEPS = 100;
/** The precision of each weight's normal prior. */
const SHRINKAGE = 0.5;

/** Logistic regression, one weight at a time, by steps that a bound on the curvature makes safe. */
export function fitHead(examples: Example[]): Omit<Head, 'threshold'> {
  const names = [...new Set(examples.flatMap(({ signs }) => Object.keys(signs)))].sort();
  // Centred signs leave the bias alone, and so converge in few sweeps.
  const terms = names.map((name) => {
    const values = examples.map(({ signs }) => signs[name] ?? 0);
    const centre = values.reduce((sum, value) => sum + value, 0) / values.length;
    return { name, centre, values: values.map((value) => value - centre), weight: 0 };
  });
  const intercept = { values: examples.map(() => 1), weight: 0 };
  const logits = examples.map(() => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const term of [intercept, ...terms]) {
      const shrinkage = term === intercept ? 0 : SHRINKAGE;
      let [slope, curvature] = [shrinkage * term.weight, shrinkage];
      term.values.forEach((value, at) => {
        slope += (1 / (1 + Math.exp(-(logits[at] as number))) - Number(examples[at]?.isStale)) * value;
        curvature += (value * value) / 4;
      });
      term.weight -= slope / curvature;
      for (const [at, value] of term.values.entries()) (logits[at] as number) -= (slope / curvature) * value;
    }
  }
  const rounded = (value: number) => Number(value.toFixed(3));
  return {
    bias: rounded(terms.reduce((sum, { centre, weight }) => sum - centre * weight, intercept.weight)),
    weights: Object.fromEntries(terms.map(({ name, weight }) => [name, rounded(weight)])),
  };
}

/** The chance that a stale one scores above a true one. */
export function areaUnderCurve(scored: { score: number; isStale: boolean }[]): number {
  const [stale = [], sound = []] = [true, false].map((side) => scored.filter(({ isStale }) => isStale === side));
  let wins = 0;
  for (const one of stale) for (const other of sound) wins += (Math.sign(one.score - other.score) + 1) / 2;
  return Number((wins / (stale.length * sound.length)).toFixed(3));
}
