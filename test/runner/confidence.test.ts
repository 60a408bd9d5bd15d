import { expect, test } from 'vitest';
import { readShipped } from '../../model-runner/adapters/shipped.ts';
import { confidenceOf } from '../../model-runner/confidence/calibration.ts';
import { evidenceFor } from '../../model-runner/confidence/evidence.ts';
import { MODEL_IDS } from '../../model-runner/protocol.ts';
import { fitCalibration } from '../../training/calibration/regression.ts';
import { writeTask } from '../support/write-task.ts';

const task = writeTask({
  name: 'Pool.maxIdle',
  code: 'int maxIdle() { return connections.max; }',
  references: [{ path: null, name: 'Pool.minIdle', code: '', summary: 'The minimum of idle connections.' }],
});

test("a sibling's summary shows in the evidence", () => {
  expect(evidenceFor(task, 'The minimum of idle connections.', [-0.1, -0.5], [{ index: 0, trust: 40 }])).toEqual({
    likelihood: -0.3,
    weakest: -0.5,
    trust: 40,
    grounding: 2 / 3,
    naming: 1 / 2,
    borrowing: 1 / 3,
    length: Math.log1p(3),
    copied: 1,
    repetition: 0,
    size: Math.log1p(41),
  });
  expect(evidenceFor(task, 'The max of idle connections, idle.', [], [])).toEqual({
    grounding: 1,
    naming: 1,
    borrowing: 0,
    length: Math.log1p(4),
    copied: 0,
    repetition: 1 / 4,
    size: Math.log1p(41),
  });
});

test('a fit gives back the rates that it was shown, and passes over signs that say nothing', () => {
  const cases = Array.from({ length: 1000 }, (_, at) => ({
    evidence: { trust: at < 500 ? 10 : 60, length: Math.floor(at / 10) % 2, naming: 1 },
    isGood: at % 10 < (at < 500 ? 2 : 7),
  }));
  const calibration = fitCalibration(cases);
  expect(confidenceOf({ trust: 10, length: 0 }, calibration)).toBeCloseTo(0.2, 1);
  expect(confidenceOf({ trust: 60, length: 1 }, calibration)).toBeCloseTo(0.7, 1);
  expect(confidenceOf({}, calibration)).toBe(confidenceOf({ trust: 35, naming: 0 }, calibration));
});

test.each(MODEL_IDS)('%s is surer of likelier text', async (model) => {
  const { calibration } = await readShipped(model);
  const sureness = (likelihood: number) => confidenceOf({ likelihood, weakest: 3 * likelihood }, calibration);
  expect(sureness(-0.2)).toBeGreaterThan(sureness(-1.5) + 0.1);
});
