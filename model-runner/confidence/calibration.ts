import { type Evidence, SIGNS, type Sign } from '../protocol.ts';

/** A logistic model of whether a summary will be close to the one that the project's own author writes. */
export interface Calibration {
  bias: number;
  signs: Partial<Record<Sign, { mean: number; weight: number }>>;
}

/** A sign that is unknown counts as its mean. */
export function confidenceOf(evidence: Evidence, { bias, signs }: Calibration): number {
  const logit = SIGNS.reduce((sum, sign) => {
    const { mean = 0, weight = 0 } = signs[sign] ?? {};
    return sum + weight * ((evidence[sign] ?? mean) - mean);
  }, bias);
  return 1 / (1 + Math.exp(-logit));
}
