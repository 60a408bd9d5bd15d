import { type Evidence, SIGNS, type Sign } from '../protocol.ts';
import { probabilityOf, type Signs } from './logistic.ts';

/** A logistic model of whether a summary will be close to the one that the project's own author writes. */
export interface Calibration {
  bias: number;
  signs: Partial<Record<Sign, { mean: number; weight: number }>>;
}

export function confidenceOf(evidence: Evidence, { bias, signs }: Calibration): number {
  const weights = Object.fromEntries(Object.entries(signs).map(([sign, { weight }]) => [sign, weight]));
  return probabilityOf(centred(evidence, signs), { bias, weights });
}

/** How far each sign is from its mean. One that is unknown counts as its mean. */
export function centred(evidence: Evidence, signs: Partial<Record<Sign, { mean: number }>>): Signs {
  return Object.fromEntries(
    SIGNS.map((sign) => {
      const mean = signs[sign]?.mean ?? 0;
      return [sign, (evidence[sign] ?? mean) - mean];
    }),
  );
}
