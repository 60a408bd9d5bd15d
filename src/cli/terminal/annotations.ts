import { isUnread } from '../../review/change/unread.ts';
import type { SuggestReport } from '../../review/index.ts';
import { inert, unreadLine } from './output.ts';

/** GitHub Actions' workflow commands, one for each stale comment and for each thing that could not be read. */
export function annotationLines({ suggestions, skipped }: SuggestReport): string[] {
  const warnings = suggestions.flatMap(({ symbol, detail = '', drift }) => {
    if (!drift) return [];
    const { path, line, column, length } = drift.location;
    const properties = { file: path, line, col: column, endColumn: column + length, title: `Stale comment: ${symbol}` };
    const cause = drift.cause && drift.cause.path !== path ? ` Caused by ${drift.cause.path}:${drift.cause.line}.` : '';
    return command('warning', properties, detail + cause);
  });
  // GitHub shows ten annotations of each level for a step, so these take no room from the warnings.
  const notices = skipped.filter(isUnread).map((one) => {
    const title = `${one.reason === 'partly-read' ? 'Partly read' : 'Not read'}: ${one.symbol ?? one.path}`;
    return command('notice', { file: one.path, line: one.line ?? 1, title }, unreadLine(one));
  });
  return [...warnings, ...notices];
}

function command(level: string, properties: Record<string, string | number>, message: string): string {
  const list = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::${level} ${list.join(',')}::${escaped(message, /[%\r\n]/g)}`;
}

function escaped(text: string, special: RegExp): string {
  return inert(text.replace(special, encodeURIComponent));
}
