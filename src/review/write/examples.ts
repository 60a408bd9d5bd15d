// The earlier turns of every prompt. They set the form and the length of a reply.
import type { Field } from '../candidate.ts';

export interface Example {
  language: string;
  kind: string | null;
  name: string | null;
  code: string;
  references?: { name: string; summary: string }[];
  summary: string;
  fields?: [Omit<Field, 'description'>, string][];
}

export const STATEMENTS: Example[] = [
  {
    language: 'python',
    kind: 'method',
    name: 'Shelf.prune',
    code: `def prune(self, day, keep_rare=True):
    if day > today():
        raise ValueError(day)
    old = {b for b in self.books if b.due < day and not (keep_rare and b.rare)}
    self.books -= old
    return len(old)`,
    summary: 'Removes the books that were due before the given day.',
    fields: [
      [{ kind: 'parameter', name: 'keep_rare', type: null }, 'Whether rare books stay on the shelf.'],
      [{ kind: 'returns', name: null, type: null }, 'The number of books removed.'],
      [{ kind: 'throws', name: null, type: 'ValueError' }, 'If `day` is in the future.'],
    ],
  },
  {
    language: 'go',
    kind: 'class',
    name: 'Loan',
    code: 'type Loan struct {\n\tBook BookID\n\tReader string\n\tDue time.Time\n}',
    summary: 'A book lent to a reader until a due date.',
  },
  {
    language: 'sql',
    kind: 'view',
    name: 'open_loans',
    code: 'CREATE VIEW open_loans AS\nSELECT reader, count(*) FROM loans WHERE returned IS NULL GROUP BY reader',
    summary: 'One row per reader, with the number of loans not yet returned.',
  },
  {
    language: 'solidity',
    kind: 'event',
    name: 'Desk.FineSet',
    code: 'event FineSet(uint256 oldFine, uint256 newFine);',
    summary: 'Emitted when the fine is changed.',
  },
  {
    language: 'typescript',
    kind: 'function',
    name: 'renewedTitles',
    code: `export function renewedTitles(loans: Loan[]): string[] {
  return loans.filter((l) => l.renewals > 0).map((l) => l.title).sort();
}`,
    references: [{ name: 'overdueTitles', summary: 'Lists the titles of the checkouts that are late, oldest first.' }],
    summary: 'Lists the titles of the checkouts that have been renewed, in alphabetical order.',
  },
];

/** For the SQL benchmarks whose summaries are questions. */
export const QUESTIONS: Example[] = [
  ["SELECT COUNT(*) FROM books WHERE shelf = 'B2'", 'How many books are on shelf B2?'],
  ["SELECT height FROM t WHERE peak = 'Triglav'", 'What is the height of Triglav?'],
].map(([code = '', summary = '']) => ({ language: 'sql', kind: null, name: null, code, summary }));
