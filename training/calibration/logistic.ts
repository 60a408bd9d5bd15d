import { mean } from '../../src/eval/statistics.ts';
import { type Logistic, type Signs, sigmoid } from '../../src/review/verify/logistic.ts';

const SWEEPS = 100;

/**
 * Logistic regression, one weight at a time, by steps that a bound on the curvature makes safe. `shrinkages` names the
 * signs to weigh, each with the precision of its weight's normal prior.
 */
export function fitLogistic(cases: { signs: Signs; holds: boolean }[], shrinkages: Signs): Logistic {
  // Centred signs leave the bias alone, and so converge in few sweeps.
  const terms = Object.entries(shrinkages).map(([name, shrinkage]) => {
    const values = cases.map(({ signs }) => signs[name] ?? 0);
    const centre = mean(values);
    return { name, centre, shrinkage, values: values.map((value) => value - centre), weight: 0 };
  });
  const intercept = { shrinkage: 0, values: cases.map(() => 1), weight: 0 };
  const logits = cases.map(() => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const term of [intercept, ...terms]) {
      let [slope, curvature] = [term.shrinkage * term.weight, term.shrinkage];
      term.values.forEach((value, at) => {
        slope += (sigmoid(logits[at] as number) - Number(cases[at]?.holds)) * value;
        curvature += (value * value) / 4;
      });
      term.weight -= slope / curvature;
      for (const [at, value] of term.values.entries()) (logits[at] as number) -= (slope / curvature) * value;
    }
  }
  return {
    bias: terms.reduce((sum, { centre, weight }) => sum - centre * weight, intercept.weight),
    weights: Object.fromEntries(terms.map(({ name, weight }) => [name, weight])),
  };
}
