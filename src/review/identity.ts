import { digestOf } from '../languages/identity.ts';
import type { Suggestion } from './report.ts';

/** What makes two suggestions the same one. Stored in hidden markers, so it must never change. */
export function suggestionId(path: string, key: string, reason: Suggestion['reason']): string {
  return digestOf([path, key, reason]);
}
