import type { Reference, WriteTask } from '../protocol.ts';

/** Shown when the repository offers too few references, to set the form and length of a summary. */
export function examplesFor({ register, language, opening }: WriteTask): Reference[] {
  if (register === 'question') return QUESTIONS;
  if (opening) return OPENED_BY_NAME;
  return language === 'sql' ? QUERIES : FUNCTIONS;
}

const example = (name: string | null, code: string, summary: string): Reference => ({
  path: null,
  name,
  code,
  summary,
});

const FUNCTIONS = [
  example(
    'Shelf.prune',
    'def prune(self, day): self.books = [b for b in self.books if b.due >= day]',
    'Remove the books that were due before the given day.',
  ),
  example(
    'isLeap',
    'function isLeap(year) { return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0); }',
    'Check whether a year is a leap year.',
  ),
];

const OPENED_BY_NAME = [
  example(
    'Shelf.Prune',
    'func (s *Shelf) Prune(day int) { s.books = slices.DeleteFunc(s.books, func(b Book) bool { return b.due < day }) }',
    'Prune removes the books that were due before the given day.',
  ),
  example(
    'IsLeap',
    'func IsLeap(year int) bool { return year%4 == 0 && (year%100 != 0 || year%400 == 0) }',
    'IsLeap reports whether a year is a leap year.',
  ),
];

const QUERIES = [
  example(null, 'SELECT shelf, COUNT(*) FROM books GROUP BY shelf', 'Count the books on each shelf.'),
  example(
    'late_loans',
    'CREATE VIEW late_loans AS SELECT * FROM loans WHERE returned IS NULL AND due < now()',
    'Loans that are past their due date and not yet returned.',
  ),
];

const QUESTIONS = [
  example(null, "SELECT COUNT(*) FROM books WHERE shelf = 'B2'", 'How many books are on shelf B2?'),
  example(null, "SELECT height FROM t WHERE peak = 'Triglav'", 'What is the height of Triglav?'),
];
