import { expect, test } from 'vitest';
import { fitJudge, type Row } from '../../bench/drift/meaning/fit.ts';

/** Rows of twelve projects whose falls tell nothing, so that only a probe can tell them apart. */
function rowsWith(shiftOf: (isFalse: boolean, project: number) => number[]): Row[] {
  return Array.from({ length: 120 }, (_, at) => {
    const [isFalse, project] = [at % 2 === 0, Math.floor(at / 10)];
    return { repo: `p${project}`, isFalse, suspicion: 0.5, falls: [1], shift: shiftOf(isFalse, project) } as Row;
  });
}

/** By how much a false sentence's confidence leads a true one's, on projects that the fit has not seen. */
function leadIn(rows: Row[]): number {
  const { confidences } = fitJudge(rows, true);
  return confidences.reduce((sum, value, at) => sum + (rows[at]?.isFalse ? value : -value), 0) / (rows.length / 2);
}

test('the judge learns a direction that the projects share', () => {
  expect(leadIn(rowsWith((isFalse, project) => [Number(isFalse), project % 3]))).toBeGreaterThan(0.5);
});

test('it gets no credit for a direction that each project has to itself', () => {
  const own = (isFalse: boolean, project: number) =>
    Array.from({ length: 12 }, (_, axis) => (axis === project ? (isFalse ? 1 : -1) : 0));
  expect(Math.abs(leadIn(rowsWith(own)))).toBeLessThan(0.05);
});
