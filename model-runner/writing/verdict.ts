/** Of the discriminator's classes: a reference's BLEU against the true summary. */
export const BLEU_EDGES = [0, 5, 10, 20, 40, 60, 100];

/** Orders references by the BLEU that the discriminator expects of each. With no verdicts, the order stays. */
export function byTrust(references: number[], verdicts: Float32Array[]): number[] {
  const middle = (at: number) => ((BLEU_EDGES[at] as number) + (BLEU_EDGES[at + 1] as number)) / 2;
  const expected = (rank: number) => verdicts[rank]?.reduce((sum, chance, at) => sum + chance * middle(at), 0) ?? 0;
  return [...references.entries()].sort(([a], [b]) => expected(b) - expected(a)).map(([, reference]) => reference);
}
