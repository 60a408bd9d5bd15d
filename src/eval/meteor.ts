import { stemmer } from 'stemmer';
import { tokensOf } from './bleu.ts';

/** Banerjee and Lavie's METEOR with the nearest reference, from 0 to 100. It matches words and stems, but no synonyms. */
export function meteor(prediction: string, references: string[]): number {
  return Math.max(...references.map((reference) => scoreAgainst(tokensOf(prediction), tokensOf(reference))));
}

function scoreAgainst(candidate: string[], target: string[]): number {
  const partners = align(candidate, target);
  if (partners.size === 0) return 0;
  const chunks = [...partners].filter(([at, partner]) => partners.get(at - 1) !== partner - 1).length;
  const harmonicMean = partners.size / (0.9 * target.length + 0.1 * candidate.length);
  return 100 * harmonicMean * (1 - 0.5 * (chunks / partners.size) ** 3);
}

/** Each matched word's place in the target, by its own. It is greedy from the end, as NLTK's is. */
function align(candidate: string[], target: string[]): Map<number, number> {
  const partners = new Map<number, number>();
  const taken = new Set<number>();
  for (const formOf of [(word: string) => word, (word: string) => stemmer(word)]) {
    const forms = target.map(formOf);
    for (const [at, form] of [...candidate.map(formOf).entries()].reverse()) {
      const partner = partners.has(at)
        ? -1
        : forms.findLastIndex((other, place) => other === form && !taken.has(place));
      if (partner < 0) continue;
      partners.set(at, partner);
      taken.add(partner);
    }
  }
  return partners;
}
