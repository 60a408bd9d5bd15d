import { digestOf } from '../../languages/identity.ts';

/** Enough to know some lines again in a file, however they are indented there. */
export interface Wording {
  lines: number;
  digest: string;
}

const trimmedLines = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);

export function wordingOf(text: string): Wording {
  const lines = trimmedLines(text);
  return { lines: lines.length, digest: digestOf(lines) };
}

export function holdsWording(text: string, { lines, digest }: Wording): boolean {
  const all = trimmedLines(text);
  return all.some((_, start) => digestOf(all.slice(start, start + lines)) === digest);
}
