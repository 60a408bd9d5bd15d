/** What a model sees of one case, by name. */
export type Signs = Record<string, number>;

export interface Logistic {
  bias: number;
  weights: Signs;
}

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));

/** A sign that is absent, or has no weight, says nothing. */
export function probabilityOf(signs: Signs, { bias, weights }: Logistic): number {
  return sigmoid(Object.entries(signs).reduce((sum, [name, value]) => sum + value * (weights[name] ?? 0), bias));
}
