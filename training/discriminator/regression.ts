import { mean } from '../../src/eval/statistics.ts';
import { type Features, type Logistic, sigmoid } from '../../src/review/verify/logistic.ts';

const SWEEPS = 60;
const CONJUGATE_STEPS = 40;

export interface Case {
  features: Features;
  holds: boolean;
}

/**
 * Logistic regression, one weight at a time, by steps that a bound on the curvature makes safe. `shrinkage` is the
 * precision of the normal prior on each standardised feature's weight. A feature that never varies is left out.
 */
export function fitLogistic(cases: Case[], shrinkage: number): Logistic {
  const names = new Set(cases.flatMap(({ features }) => Object.keys(features)));
  const terms = [...names].flatMap((name) => {
    const centre = mean(cases.flatMap(({ features }) => features[name] ?? []));
    const values = cases.map(({ features }) => (features[name] ?? centre) - centre);
    const variance = mean(values.map((value) => value ** 2));
    return variance > 1e-12 ? [{ name, centre, values, prior: shrinkage * variance, weight: 0 }] : [];
  });
  const intercept = { values: cases.map(() => 1), prior: 0, weight: 0 };
  const logits = cases.map(() => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const term of [intercept, ...terms]) {
      let [slope, curvature] = [term.prior * term.weight, term.prior];
      cases.forEach(({ holds }, at) => {
        const value = term.values[at] as number;
        slope += (sigmoid(logits[at] as number) - Number(holds)) * value;
        curvature += (value * value) / 4;
      });
      term.weight -= slope / curvature;
      for (const [at, value] of term.values.entries()) (logits[at] as number) -= (slope / curvature) * value;
    }
  }
  return {
    bias: intercept.weight,
    features: Object.fromEntries(terms.map(({ name, centre, weight }) => [name, { mean: centre, weight }])),
  };
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

/**
 * Ridge regression on standardised states, by conjugate gradients. It returns a function from targets to the direction
 * whose product with a raw state predicts them, up to a constant.
 */
export function ridgeOver(states: number[][], penalty: number): (targets: number[]) => number[] {
  const centres = (states[0] ?? []).map((_, at) => mean(states.map((state) => state[at] as number)));
  const scales = centres.map(
    (centre, at) => Math.sqrt(mean(states.map((state) => ((state[at] as number) - centre) ** 2))) || 1,
  );
  const rows = states.map((state) =>
    Float64Array.from(state, (value, at) => (value - (centres[at] as number)) / (scales[at] as number)),
  );
  const addTo = (sum: Float64Array, factor: number, vector: Float64Array) => {
    for (let at = 0; at < sum.length; at++) (sum[at] as number) += factor * (vector[at] as number);
  };
  return (targets) => {
    const [weights, residual] = [new Float64Array(scales.length), new Float64Array(scales.length)];
    for (const [at, row] of rows.entries()) addTo(residual, targets[at] as number, row);
    let step = residual.slice();
    for (let count = 0; count < CONJUGATE_STEPS; count++) {
      const image = step.map((value) => penalty * value);
      for (const row of rows) addTo(image, dot(row, step), row);
      const before = dot(residual, residual);
      if (before < 1e-12) break;
      const length = before / dot(step, image);
      addTo(weights, length, step);
      addTo(residual, -length, image);
      const kept = dot(residual, residual) / before;
      step = step.map((value, at) => (residual[at] as number) + kept * value);
    }
    return scales.map((scale, at) => (weights[at] as number) / scale);
  };
}
