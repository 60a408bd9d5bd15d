import type { LanguageModel } from '../model/index.ts';

const BATCH = 256;
/** Components of the encoder's unit vectors stay well under 0.3, so this fills a signed byte. */
const SCALE = 400;

/** Summaries' vectors by their text, in bytes: a quarter of the size, and the ranking hardly moves. */
export type Vectors = Map<string, Int8Array>;

/** Embeds the summaries that have no vector yet. */
export async function embedMissing(
  vectors: Vectors,
  summaries: string[],
  model: Pick<LanguageModel, 'embed'>,
  onProgress?: (done: number, total: number) => void,
): Promise<void> {
  const missing = [...new Set(summaries)].filter((summary) => !vectors.has(summary));
  for (let start = 0; start < missing.length; start += BATCH) {
    const texts = missing.slice(start, start + BATCH);
    const embedded = await model.embed({ role: 'summary', texts });
    texts.forEach((text, index) => {
      const scaled = Array.from(embedded[index] ?? [], (value) =>
        Math.max(-127, Math.min(127, Math.round(value * SCALE))),
      );
      vectors.set(text, Int8Array.from(scaled));
    });
    onProgress?.(start + texts.length, missing.length);
  }
}

export function cosine(query: Float32Array, vector: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += (query[at] as number) * (vector[at] as number);
  return sum / SCALE;
}
