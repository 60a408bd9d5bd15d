import { LANGUAGES } from '../../src/languages/index.ts';
import type { Corpus } from './assemble.ts';
import { type CorpusRow, SPLITS } from './row.ts';

/** Rows by language and split, as a Markdown table, with the number of their sources in brackets. */
export function countsTable({ rows }: Corpus): string {
  const line = (label: string, isCounted: (row: CorpusRow) => boolean) => {
    const cells = SPLITS.map((split) => {
      const counted = rows[split].filter(isCounted);
      return `${counted.length.toLocaleString('en')} (${new Set(counted.map(({ repo }) => repo)).size})`;
    });
    return `| ${[label, ...cells].join(' | ')} |`;
  };
  return [
    '| Language | Train | Validation | Test |',
    '|---|--:|--:|--:|',
    ...LANGUAGES.map(({ id, name }) => line(name, (row) => row.language === id && row.register === 'statement')),
    line('SQL questions', ({ register }) => register === 'question'),
    line('**All**', () => true),
    line('With described fields', ({ fields }) => fields.length > 0),
  ].join('\n');
}
