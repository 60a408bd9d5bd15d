import { createHash } from 'node:crypto';

const RUN_LENGTH = 3;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** A short digest of a token sequence. Where one token ends and the next begins is part of it. */
export function digestOf(tokens: readonly string[]): string {
  return createHash('sha256').update(tokens.join('\0')).digest('hex').slice(0, 24);
}

/** Sorted hashes of the distinct runs of three tokens, to be compared by Jaccard similarity. */
export function sketchOf(tokens: readonly string[]): number[] {
  const hashes = tokens.map(hashToken);
  const length = Math.min(RUN_LENGTH, hashes.length);
  const runs = new Set<number>();
  for (let start = 0; length > 0 && start + length <= hashes.length; start++) {
    let run = FNV_OFFSET;
    for (let at = start; at < start + length; at++) run = Math.imul(run ^ (hashes[at] ?? 0), FNV_PRIME) ^ (run >>> 15);
    // Thirty bits stay small integers in V8, which arrays hold and threads exchange cheaply.
    runs.add(run >>> 2);
  }
  return Array.from(Int32Array.from(runs).sort());
}

function hashToken(token: string): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < token.length; at++) hash = Math.imul(hash ^ token.charCodeAt(at), FNV_PRIME);
  return hash;
}

interface Keyed {
  key: string;
  qualifiedName: string;
  parameters: { name: string | null; type: string | null }[];
}

/** Sets each `key`: the qualified name, then its parameter types if that repeats, then `#2` if those do too. */
export function assignKeys(symbols: readonly Keyed[]): void {
  const uses = new Map<string, number>();
  for (const { qualifiedName } of symbols) uses.set(qualifiedName, (uses.get(qualifiedName) ?? 0) + 1);
  const taken = new Map<string, number>();
  for (const symbol of symbols) {
    let key = symbol.qualifiedName;
    if (uses.get(key) !== 1) {
      key += `(${symbol.parameters.map(({ name, type }) => (type ?? name ?? '_').replace(/\s+/g, '')).join(',')})`;
    }
    const count = (taken.get(key) ?? 0) + 1;
    taken.set(key, count);
    symbol.key = count === 1 ? key : `${key}#${count}`;
  }
}
