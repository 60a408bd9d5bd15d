const MAX_ORDER = 4;

/** CodeXGLUE's tokens: runs of letters and digits, and every other mark alone, in lower case. */
export function tokensOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+|\S/gu) ?? [];
}

/** Smoothed sentence BLEU-4 as CodeXGLUE defines it, from 0 to 100. */
export function bleu(prediction: string, references: string[]): number {
  const candidate = tokensOf(prediction);
  const targets = references.map(tokensOf);
  let logPrecision = 0;
  for (let order = 1; order <= MAX_ORDER; order++) {
    const allowed = targets.map((target) => countGrams(target, order));
    let matched = 0;
    for (const [gram, count] of countGrams(candidate, order)) {
      matched += Math.min(count, Math.max(...allowed.map((counts) => counts.get(gram) ?? 0)));
    }
    if (order === 1 && matched === 0) return 0;
    const smoothing = order > 1 ? 1 : 0;
    logPrecision += Math.log((matched + smoothing) / (Math.max(0, candidate.length - order + 1) + smoothing));
  }
  const shortest = Math.min(...targets.map((target) => target.length));
  const brevity = Math.min(0, 1 - (shortest + 1) / (candidate.length + 1));
  return 100 * Math.exp(logPrecision / MAX_ORDER + brevity);
}

function countGrams(tokens: string[], order: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (let start = 0; start + order <= tokens.length; start++) {
    const gram = tokens.slice(start, start + order).join(' ');
    counts.set(gram, (counts.get(gram) ?? 0) + 1);
  }
  return counts;
}
