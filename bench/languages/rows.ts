import type { Testimony } from './types.ts';

/**
 * Reads the output of a helper whose language has no JSON at hand. Each line is tab-separated:
 * `code PATH DIGEST`, `error PATH MESSAGE` or `documented PATH LINE NAME`.
 */
export function readRows(output: string): Testimony {
  const testimony: Testimony = { code: {}, errors: [], documented: [] };
  for (const row of output.split(/\r?\n/)) {
    const [kind, path = '', value = '', name = ''] = row.split('\t');
    if (kind === 'code') testimony.code[path] = value;
    if (kind === 'error') testimony.errors.push(`${path}: ${value}`);
    if (kind === 'documented') testimony.documented.push({ path, name, line: Number(value) });
  }
  return testimony;
}
