import { type Calibration, confidenceOf } from '../../model-runner/confidence/calibration.ts';
import { type Evidence, SIGNS } from '../../model-runner/protocol.ts';
import { mean } from '../../src/eval/statistics.ts';

export interface Case {
  evidence: Evidence;
  isGood: boolean;
}

const STEPS = 2000;
const RATE = 0.5;
/** As if this many more cases said that no sign matters. */
const SHRINKAGE = 4;

/** Logistic regression, by gradient descent on the standardised signs. */
export function fitCalibration(cases: Case[]): Calibration {
  const signs = SIGNS.flatMap((sign) => {
    const known = cases.flatMap(({ evidence }) => evidence[sign] ?? []);
    const centre = mean(known);
    const variance = mean(known.map((value) => (value - centre) ** 2));
    return variance > 1e-12 ? [{ sign, variance, term: { mean: centre, weight: 0 } }] : [];
  });
  const calibration: Calibration = { bias: 0, signs: Object.fromEntries(signs.map(({ sign, term }) => [sign, term])) };
  for (let step = 0; step < STEPS; step++) {
    const errors = cases.map(({ evidence, isGood }) => confidenceOf(evidence, calibration) - Number(isGood));
    calibration.bias -= RATE * mean(errors);
    for (const { sign, variance, term } of signs) {
      const slope = mean(
        cases.map(({ evidence }, at) => (errors[at] as number) * ((evidence[sign] ?? term.mean) - term.mean)),
      );
      term.weight -= RATE * (slope / variance + (SHRINKAGE * term.weight) / cases.length);
    }
  }
  return calibration;
}
