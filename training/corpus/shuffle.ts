import { hash } from 'node:crypto';

/** A random order that is the same on every run, and that adding one item does not disturb. */
export function shuffled<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, rank: hash('sha1', keyOf(item)) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
}
