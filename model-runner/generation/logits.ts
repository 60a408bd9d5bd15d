/** Further below the best logit than this, a token adds nothing to the softmax's sum. */
const NEGLIGIBLE_GAP = 16;

/** The two likeliest tokens, and what to take from a logit to get its log-probability. */
export function summarizeLogits(logits: Float32Array): { best: number; second: number; normalizer: number } {
  let [best, second] = (logits[0] as number) >= (logits[1] as number) ? [0, 1] : [1, 0];
  for (let i = 2; i < logits.length; i++) {
    if ((logits[i] as number) <= (logits[second] as number)) continue;
    if ((logits[i] as number) > (logits[best] as number)) [best, second] = [i, best];
    else second = i;
  }
  const largest = logits[best] as number;
  let sum = 0;
  for (let i = 0; i < logits.length; i++) {
    const gap = largest - (logits[i] as number);
    if (gap < NEGLIGIBLE_GAP) sum += Math.exp(-gap);
  }
  return { best, second, normalizer: largest + Math.log(sum) };
}
