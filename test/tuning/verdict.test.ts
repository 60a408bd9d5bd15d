import { expect, test } from 'vitest';
import { lot } from '../../src/tuning/lots.ts';
import { type Compared, judge } from '../../src/tuning/verdict.ts';

const WORDS = 'put one more seed in the store for good'.split(' ');
const saying = (words: number, confidence = 0.5) => ({ text: WORDS.slice(0, words).join(' '), confidence });

function rowsOf(
  files: number,
  each: number,
  sides: (file: number, line: number) => Pick<Compared, 'before' | 'after'>,
) {
  return Array.from({ length: files * each }, (_, line): Compared => {
    const file = Math.floor(line / each);
    return { path: `${file}.py`, line, symbol: 'add', original: WORDS.join(' '), ...sides(file, line) };
  });
}

test("noise seldom passes, even when a file's comments all move together", () => {
  const verdicts = Array.from({ length: 100 }, (_, seed) => {
    const by = (side: string, file: number) => saying(2 + Math.floor(8 * lot(seed, side, file)));
    return judge(rowsOf(12, 4, (file) => ({ before: by('before', file), after: by('after', file) }))).verdict;
  });
  expect(verdicts.filter((verdict) => verdict === 'gain').length).toBeLessThanOrEqual(5);
  expect(verdicts.filter((verdict) => verdict === 'unproven').length).toBeGreaterThan(25);
});

test.each([
  ['a steady gain, in one file', 1, () => 6, 'gain'],
  ['a steady gain', 10, () => 6, 'gain'],
  ['a great gain in two files alone', 10, (file: number) => (file < 2 ? 9 : 5), 'unproven'],
  ['no change', 10, () => 5, 'no-gain'],
  ['a loss', 10, () => 4, 'no-gain'],
])('judges %s', (_, files, words, verdict) => {
  const rows = rowsOf(files, 40 / files, (file) => ({ before: saying(5), after: saying(words(file)) }));
  expect(judge(rows).verdict).toBe(verdict);
});

test('discounts an adapter that is surer without being more often close', () => {
  const discount = (words: number, confidence: number) =>
    judge(rowsOf(10, 3, () => ({ before: saying(1, 0.3), after: saying(words, confidence) }))).discount;
  expect(discount(2, 0.5)).toBeCloseTo(0.2);
  expect([discount(2, 0.2), discount(8, 0.9)]).toEqual([0, 0]);
});
