import { expect, test } from 'vitest';
import { probabilityOf } from '../../src/review/verify/logistic.ts';
import { weightsFor } from '../../src/review/verify/weights.ts';
import { type Written, writtenOf } from '../../src/tuning/calibration.ts';
import { lot } from '../../src/tuning/lots.ts';
import { judge } from '../../src/tuning/verdict.ts';

const THRESHOLD = 0.7;
const original = 'Put one more seed in the store.';
const saying = (confidence: number, steady = confidence): Written => ({ text: original, confidence, steady });

function rowsOf<Side>(files: number, each: number, sides: (file: number, line: number) => [Side, Side]) {
  return Array.from({ length: files * each }, (_, line) => {
    const file = Math.floor(line / each);
    const [before, after] = sides(file, line);
    return { path: `${file}.py`, line, symbol: 'add', original, before, after };
  });
}

const ALIKE = rowsOf(10, 3, () => [saying(0.8), saying(0.8)]);
const FALLING = rowsOf(10, 4, () => [2, 1]);

test("noise seldom passes, even when a file's comments all move together", () => {
  const verdicts = Array.from({ length: 100 }, (_, seed) => {
    const losses = rowsOf(12, 4, (file) => [lot(seed, 'before', file), lot(seed, 'after', file)]);
    return judge(losses, ALIKE, THRESHOLD).verdict;
  });
  expect(verdicts.filter((verdict) => verdict === 'gain').length).toBeLessThanOrEqual(5);
  expect(verdicts.filter((verdict) => verdict === 'unproven').length).toBeGreaterThan(25);
});

test.each([
  ['a steady fall, in one file', 1, () => 1.9, 'gain'],
  ['a steady fall', 10, () => 1.9, 'gain'],
  ['a great fall in two files alone', 10, (file: number) => (file < 2 ? 0.5 : 2), 'unproven'],
  ['a steady fall too small to matter', 10, () => 1.99, 'no-gain'],
  ['a rise', 10, () => 2.1, 'no-gain'],
])('judges %s', (_, files, loss, verdict) => {
  const losses = rowsOf(files, 40 / files, (file) => [2, loss(file)]);
  expect(judge(losses, ALIKE, THRESHOLD).verdict).toBe(verdict);
});

test.each([
  ['is unsure', saying(0.6)],
  ['cannot go out', writtenOf(null, '3b')],
])('a lower loss is no gain when one more summary %s', (_, worse) => {
  const rows = rowsOf(10, 3, (_, line) => [saying(0.8), line === 0 ? worse : saying(0.8)]);
  expect(judge(FALLING, rows, THRESHOLD)).toMatchObject({ verdict: 'no-gain', rejected: { before: 0, after: 1 } });
});

test('an adapter cannot get past the discriminator by being surer of its own words', () => {
  const written = (likelihood: number, take: number) => {
    const evidence = { likelihood, take };
    const confidence = probabilityOf(evidence, weightsFor('3b').summary);
    return writtenOf({ text: original, confidence, isSure: true, reference: null, evidence }, '3b');
  };
  const under = (after: Written) =>
    judge(
      FALLING,
      rowsOf(10, 3, () => [written(-0.6, 0.2), after]),
      THRESHOLD,
    );
  const surer = written(-0.05, 0.2);
  expect(surer.confidence).toBeGreaterThan(THRESHOLD);
  expect(under(surer).discount).toBeCloseTo(surer.confidence - written(-0.6, 0.2).confidence);
  expect(under(surer).rejected).toEqual({ before: 30, after: 30 });
  expect(under(written(-0.6, 0.9)).rejected).toEqual({ before: 30, after: 0 });
  expect(under(written(-0.9, 0.2)).discount).toBe(0);
});
