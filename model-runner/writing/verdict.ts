/** Of the discriminator's classes: a reference's BLEU against the true summary. */
export const BLEU_EDGES = [0, 5, 10, 20, 40, 60, 100];

export interface Judged {
  /** Among the task's references. */
  index: number;
  /** The BLEU that the discriminator expects of it; null with no discriminator. */
  trust: number | null;
}

/** Most trusted first. With no verdicts, the order stays. */
export function byTrust(references: number[], verdicts: Float32Array[]): Judged[] {
  const middle = (at: number) => ((BLEU_EDGES[at] as number) + (BLEU_EDGES[at + 1] as number)) / 2;
  const expected = (rank: number) => verdicts[rank]?.reduce((sum, chance, at) => sum + chance * middle(at), 0) ?? null;
  return references
    .map((index, rank) => ({ index, trust: expected(rank) }))
    .sort((a, b) => (b.trust ?? 0) - (a.trust ?? 0));
}
