import { type Calibration, centred } from '../../model-runner/confidence/calibration.ts';
import { type Evidence, SIGNS } from '../../model-runner/protocol.ts';
import { mean } from '../../src/eval/statistics.ts';
import { fitLogistic } from './logistic.ts';

export interface Case {
  evidence: Evidence;
  isGood: boolean;
}

/** As if this many more cases said that no sign matters. */
const SHRINKAGE = 4;

/** Shrinks the weights as those of standardised signs, and leaves out a sign that never varies. */
export function fitCalibration(cases: Case[]): Calibration {
  const varying = SIGNS.flatMap((sign) => {
    const known = cases.flatMap(({ evidence }) => evidence[sign] ?? []);
    const centre = mean(known);
    const variance = mean(known.map((value) => (value - centre) ** 2));
    return variance > 1e-12 ? [{ sign, centre, variance }] : [];
  });
  const means = Object.fromEntries(varying.map(({ sign, centre }) => [sign, { mean: centre }]));
  const { bias, weights } = fitLogistic(
    cases.map(({ evidence, isGood }) => ({ signs: centred(evidence, means), holds: isGood })),
    Object.fromEntries(varying.map(({ sign, variance }) => [sign, SHRINKAGE * variance])),
  );
  const signs = varying.map(({ sign, centre }) => [sign, { mean: centre, weight: weights[sign] }]);
  return { bias, signs: Object.fromEntries(signs) };
}
