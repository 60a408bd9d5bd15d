import { tokensOf } from './bleu.ts';

/** ROUGE-L: the F1 of the longest common subsequence with the nearest reference, from 0 to 100. */
export function rougeL(prediction: string, references: string[]): number {
  const candidate = tokensOf(prediction);
  const scores = references
    .map(tokensOf)
    .map((target) => (200 * commonLength(candidate, target)) / (candidate.length + target.length || 1));
  return Math.max(...scores);
}

function commonLength(left: string[], right: string[]): number {
  let above = new Array<number>(right.length + 1).fill(0);
  for (const token of left) {
    const row = [0];
    right.forEach((other, at) => {
      row.push(token === other ? (above[at] ?? 0) + 1 : Math.max(row[at] ?? 0, above[at + 1] ?? 0));
    });
    above = row;
  }
  return above.at(-1) ?? 0;
}
