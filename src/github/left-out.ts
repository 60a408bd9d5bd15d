import type { Skipped, SkipReason } from '../review/index.ts';
import { code, counted, prose } from './markdown.ts';

const UNREADABLE: Partial<Record<SkipReason, string>> = {
  'too-large': 'too large',
  'too-deep': 'nested too deeply',
  'too-slow': 'too slow to parse',
  'syntax-error': 'does not parse',
  'not-utf8': 'not UTF-8',
  'too-many': 'too many symbols in this change',
};
const MAX_NAMED = 5;

/** The files of which some part could not be read, so that silence on a symbol there means nothing. */
export function doubtfulPaths(skipped: Skipped[]): Set<string> {
  return new Set(skipped.flatMap(({ path, reason }) => (UNREADABLE[reason] ? [path] : [])));
}

/** Names the changed files that could not be read. Those skipped by choice, such as tests, are no news. */
export function unreadFiles(skipped: Skipped[]): string[] {
  const files = skipped.filter(({ symbol, reason }) => symbol === null && UNREADABLE[reason]);
  if (files.length === 0) return [];
  const named = files.slice(0, MAX_NAMED).map((file) => `${code(file.path)} (${causeOf(file)})`);
  const more = files.length > MAX_NAMED ? `, and ${counted(files.length - MAX_NAMED, 'other file')}` : '';
  return [`Not read: ${named.join(', ')}${more}.`];
}

/** A file can fail to parse for a cause that no editor shows, such as its line endings. */
function causeOf({ reason, detail }: Skipped): string | undefined {
  return reason === 'syntax-error' && detail ? `${UNREADABLE[reason]}. ${prose(detail)}` : UNREADABLE[reason];
}
