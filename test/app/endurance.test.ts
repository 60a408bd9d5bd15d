import { expect, it } from 'vitest';
import { endure } from './endurance/run.ts';

it('loses nothing and says nothing twice, whatever dies', { timeout: 600_000 }, async () => {
  const result = await endure({ pulls: 12, rounds: 1, seed: 1 });
  expect(result).toMatchObject({ missing: [], twice: [], crashes: 0, faults: [] });
  expect(result.due).toBeGreaterThan(12);
  expect(result.refusedDeliveries).toBeGreaterThan(0);
  expect(Object.keys(result.outcomes)).toEqual(expect.arrayContaining(['failed', 'postponed', 'already-reviewed']));
});
