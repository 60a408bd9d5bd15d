import { hash } from 'node:crypto';

/** A number from 0 up to 1 that its keys alone decide, so that no draw depends on which were made before it. */
export function lot(...keys: (string | number)[]): number {
  return hash('sha1', JSON.stringify(keys), 'buffer').readUInt32BE() / 2 ** 32;
}

/** Lowest key first; ties keep their order. */
export function sortedBy<Item>(items: Item[], keyOf: (item: Item, index: number) => number): Item[] {
  return items
    .map((item, index) => ({ item, key: keyOf(item, index) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
