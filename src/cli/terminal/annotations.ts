import type { SuggestReport } from '../../review/index.ts';
import { inert } from './output.ts';

/** GitHub Actions' workflow commands, one a stale comment. */
export function annotationLines({ suggestions }: SuggestReport): string[] {
  return suggestions.flatMap(({ symbol, detail = '', drift }) => {
    if (!drift) return [];
    const { path, line, column, length } = drift.location;
    const properties = { file: path, line, col: column, endColumn: column + length, title: `Stale comment: ${symbol}` };
    const cause = drift.cause && drift.cause.path !== path ? ` Caused by ${drift.cause.path}:${drift.cause.line}.` : '';
    const list = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
    return `::warning ${list.join(',')}::${escaped(detail + cause, /[%\r\n]/g)}`;
  });
}

function escaped(text: string, special: RegExp): string {
  return inert(text.replace(special, encodeURIComponent));
}
