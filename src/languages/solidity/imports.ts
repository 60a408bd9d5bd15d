import { posix } from 'node:path';
import type { ParsedFile } from '../symbol.ts';

const IMPORT = /\bimport\s*(?:\{([^{}]*)\}\s*from\s*)?["']([^"'\n]+)["']\s*;/g;

/**
 * The files that may give a source the type `name` under that very name, from the repository's root. A path that a
 * remapping rewrites is not followed.
 */
export function importedFrom(name: string, text: string, { path, comments }: ParsedFile): string[] {
  const plain = text.replaceAll('\r\n', '\n');
  const code = [0, ...comments.map(({ end }) => end)]
    .map((from, at) => plain.slice(from, comments[at]?.start))
    .join(' ');
  return [...code.matchAll(IMPORT)]
    .filter(([, names]) => names?.split(',').some((each) => each.trim() === name) ?? true)
    .map(([, , from = '']) => (from.startsWith('.') ? posix.join(posix.dirname(path), from) : from));
}
