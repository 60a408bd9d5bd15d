import type { Common } from './run.ts';

/** Seconds, by each clock. */
export type Timing = Record<Common['clock'], number>;

export interface Spread {
  median: number;
  least: number;
  most: number;
}

export function spreadOf(values: number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number) => sorted.at(index) as number;
  return { median: (at((sorted.length - 1) >> 1) + at(sorted.length >> 1)) / 2, least: at(0), most: at(-1) };
}

export function shown({ median, least, most }: Spread): string {
  const [middle, low, high] = [median, least, most].map((value) => Number(value.toPrecision(3)));
  return `${middle} (${low} to ${high})`;
}
