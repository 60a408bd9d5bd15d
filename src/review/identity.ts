import { digestOf } from '../languages/identity.ts';
import type { Suggestion } from './report.ts';

/** What makes two suggestions the same one. Stored in hidden markers, so it must never change. */
export function suggestionId(path: string, key: string, reason: Suggestion['reason']): string {
  return digestOf([path, key, reason]);
}

/** A stale comment's identity includes what is false in it, since one comment can go stale in several ways. */
export function identityKey({
  key,
  drift,
  completes,
}: {
  key: string;
  drift?: { fragment: string };
  completes?: true;
}): string {
  if (completes) return `${key} entries`;
  return drift ? `${key} ${drift.fragment}` : key;
}
