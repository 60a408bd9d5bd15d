import { expect, test } from 'vitest';
import { Budget } from '../../src/tuning/budget.ts';
import { secondsToCompare, testBefore } from '../../src/tuning/compare.ts';

const sitting = (...seconds: number[]) => ({
  written: [],
  losses: Array(6 * seconds.length).fill(1),
  seconds,
});

test("keeps back time for the comparison, leaving out the model's loading, but not the whole budget", () => {
  const tenMinutes = new Budget(10, {});
  expect(secondsToCompare(sitting(90, 10, 10, 10, 10, 2, 2), tenMinutes)).toBeCloseTo(75.2);
  expect(secondsToCompare(sitting(...Array(25).fill(20)), tenMinutes)).toBeCloseTo(161);
  expect(secondsToCompare(sitting(100, 100, 100, 100, 100), tenMinutes)).toBeCloseTo(655);
});

test('a resumed run does not spend a second share on the model in use', async () => {
  const run = { state: { before: sitting(30, 30, 30, 30, 30) } };
  await testBefore({} as never, { heldOut: Array(100) } as never, run as never, new Budget(10, {}));
  expect(run.state.before.losses).toHaveLength(30);
});
