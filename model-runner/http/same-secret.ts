import { hash, timingSafeEqual } from 'node:crypto';

/** Takes the same time however much of it was guessed. */
export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}
