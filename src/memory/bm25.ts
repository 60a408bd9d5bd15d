const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

/** Okapi BM25 over documents given as lists of terms. */
export class Bm25 {
  readonly #postings = new Map<string, { document: number; count: number }[]>();
  readonly #lengths: number[];
  readonly #meanLength: number;

  constructor(documents: string[][]) {
    this.#lengths = documents.map((terms) => terms.length);
    this.#meanLength = this.#lengths.reduce((sum, length) => sum + length, 0) / documents.length;
    documents.forEach((terms, document) => {
      for (const term of terms) {
        const postings = this.#postings.get(term) ?? [];
        const last = postings.at(-1);
        if (last?.document === document) last.count++;
        else postings.push({ document, count: 1 });
        this.#postings.set(term, postings);
      }
    });
  }

  /** Every document's score, in order. */
  scores(query: string[]): Float32Array {
    const scores = new Float32Array(this.#lengths.length);
    for (const term of new Set(query)) {
      const postings = this.#postings.get(term) ?? [];
      const rarity = Math.log(1 + (scores.length - postings.length + 0.5) / (postings.length + 0.5));
      for (const { document, count } of postings) {
        const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (this.#lengths[document] ?? 0)) / this.#meanLength;
        scores[document] =
          (scores[document] ?? 0) + (rarity * count * (SATURATION + 1)) / (count + SATURATION * length);
      }
    }
    return scores;
  }
}
