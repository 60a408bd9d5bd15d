import type { Skipped, SkipReason } from '../review/index.ts';
import { code, counted, prose } from './markdown.ts';

const UNREADABLE: Partial<Record<SkipReason, string>> = {
  'too-large': 'too large',
  'too-deep': 'nested too deeply',
  'too-slow': 'too slow to parse',
  'syntax-error': 'does not parse',
  'partly-read': 'only its signature was checked',
  'not-judged': 'its comment was not compared with its code',
  'not-utf8': 'not UTF-8',
  'too-many': 'too many symbols in this change',
};
/** A suggestion on such a symbol is still known to be due, or not to be. */
const PARTIAL: SkipReason[] = ['partly-read', 'not-judged'];
const MAX_NAMED = 5;

/** The files of which some part could not be read, so that silence on a symbol there means nothing. */
export function doubtfulPaths(skipped: Skipped[]): Set<string> {
  return new Set(
    skipped.flatMap(({ path, reason }) => (UNREADABLE[reason] && !PARTIAL.includes(reason) ? [path] : [])),
  );
}

/** Names the changed files and symbols that could not be read. Those skipped by choice, such as tests, are no news. */
export function notRead(skipped: Skipped[]): string[] {
  const unread = skipped.filter(({ reason }) => UNREADABLE[reason]);
  const files = unread.flatMap((one) => (one.symbol === null ? `${code(one.path)} (${causeOf(one)})` : []));
  const symbols = unread.flatMap(({ path, symbol, line, reason }) =>
    symbol === null ? [] : `${code(symbol)} in ${code(line ? `${path}:${line}` : path)} (${UNREADABLE[reason]})`,
  );
  return [...listed('Not read', files, 'other file'), ...listed('Not fully read', symbols, 'other symbol')];
}

/** Names the symbols that the model had no time for. */
export function notReached(skipped: Skipped[]): string[] {
  const names = skipped.flatMap(({ path, symbol, reason }) => (reason === 'out-of-time' ? code(symbol ?? path) : []));
  return listed('Not reached in the time allowed', names, 'other symbol');
}

/** How many symbols the cap left out. */
export function overLimit(skipped: Skipped[]): number {
  return skipped.filter(({ reason }) => reason === 'over-limit').length;
}

/** One sentence that names the first few items, or none if there are no items. */
export function listed(title: string, items: string[], others: string): string[] {
  const more = items.length > MAX_NAMED ? `, and ${counted(items.length - MAX_NAMED, others)}` : '';
  return items.length === 0 ? [] : [`${title}: ${items.slice(0, MAX_NAMED).join(', ')}${more}.`];
}

/** A file can fail to parse for a cause that no editor shows, such as its line endings. */
function causeOf({ reason, detail }: Skipped): string | undefined {
  return reason === 'syntax-error' && detail ? `${UNREADABLE[reason]}. ${prose(detail)}` : UNREADABLE[reason];
}
